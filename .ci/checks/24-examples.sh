# The examples give Korf's lengths and win their games, and the MPI one goes on after a kill.
. .ci/lib.sh
need_packages mpich libmpich-dev procps
make MPICC=mpicc.mpich CFLAGS='-O2 -Werror' build/bin/{taquin,korf,hints,warehouse,openmp,mpi,balance}

# Korf's goal has the blank first. Turning a board by half a circle, and renumbering it, gives the examples' goal.
# After his 100 comes one of the boards that need 80 moves.
cat "$SHARED/data/korf100.txt" <(head -1 "$SHARED/data/depth80.txt") >"$SCRATCH/boards"
mapfile -t boards < <(tr / ' ' <"$SCRATCH/boards" |
    awk '{ for (cell = 16; cell > 0; cell--) printf "%d ", $cell ? 16 - $cell : 0; print "" }')
mapfile -t lengths < <(sed 's/.*# //' "$SCRATCH/boards")

# solves INDEX COMMAND...: the command prints a shortest solution of that board.
solves() {
    local answer
    answer=$("${@:2}")
    [[ $answer == "${lengths[$1]} moves: "* ]] || fail "$2 gave '$answer' for a board of ${lengths[$1]} moves"
    build/bin/taquin check "${boards[$1]}" "${answer#*: }"
}

build/bin/hints | grep -c '5 games in' | grep -x 2
build/bin/warehouse | grep 'moves, the fewest there are'
build/bin/korf <"$SHARED/data/korf100.txt" | diff - <(printf '%s\n' "${lengths[@]:0:100}")
OMP_NUM_THREADS=3 solves 16 build/bin/openmp 4 "${boards[16]}"
build/bin/balance 1 "${boards[0]}" 1 100 | grep 'whole search: .* speed-up 1.0 on 1 cores'

checkpoint=$SCRATCH/checkpoint
mpirun=(env 'UCX_TLS=self,sm' mpirun.mpich -launcher fork -hosts 127.0.0.1 -iface lo)
solves 0 "${mpirun[@]}" -n 3 build/bin/mpi 1 "${boards[0]}" "$checkpoint"
[ ! -e "$checkpoint" ] || fail "a finished search left its checkpoint"

# A table's file gives the goal, here one with a wall and two blanks.
goal='0 1 2 3/4 = 5 6/7 8 9 0'
board=$(build/bin/taquin scramble --goal "$goal" --distance 30 --seed 1)
build/bin/taquin table build --goal "$goal" --memory 1M --output "$SCRATCH/walled.table"
answer=$("${mpirun[@]}" -n 3 build/bin/mpi "$SCRATCH/walled.table" "$board" "$checkpoint")
[[ $answer == "30 moves: "* ]] || fail "mpi gave '$answer' for a board of 30 moves"
build/bin/taquin check --goal "$goal" "$board" "${answer#*: }"

# An earlier release's checkpoint goes on. This one is of a goal whose labels are not in order.
cp tests/release/stored/snail.item "$checkpoint"
build/bin/taquin table build --size 3x3 --goal snail --memory 16K --output "$SCRATCH/snail.table"
answer=$("${mpirun[@]}" -n 2 build/bin/mpi "$SCRATCH/snail.table" '7 5 0/3 6 1/8 2 4' "$checkpoint" 2>"$SCRATCH/log")
grep 'going on from' "$SCRATCH/log"
[[ $answer == "28 moves: "* ]] || fail "mpi gave '$answer' for a board of 28 moves"

# Only rank 0 reads the checkpoint, and its error must end the others.
echo damaged >"$checkpoint"
status=0
timeout 60 "${mpirun[@]}" -n 3 build/bin/mpi 1 "${boards[0]}" "$checkpoint" &>"$SCRATCH/log" || status=$?
[ $status = 1 ] || fail "a damaged checkpoint gave status $status"
[ "$(<"$checkpoint")" = damaged ] || fail "a damaged checkpoint was changed"
rm "$checkpoint"

family_of() {
    echo "$1"
    for child in $(pgrep -P "$1"); do family_of "$child"; done
}

# The launcher and all ranks are killed in the middle of the last bound that fails.
hard=100
bound=78
command=("${mpirun[@]}" -n 2 build/bin/mpi 4 "${boards[hard]}" "$checkpoint")
"${command[@]}" >"$SCRATCH/answer" 2>"$SCRATCH/log" &
launcher=$!
await() {
    until "$@"; do
        kill -0 "$launcher" || fail "the search ended before it could be killed: $(<"$SCRATCH/log")"
        sleep 0.05
    done
}
has_moved_on() { ! cmp -s "$checkpoint" "$SCRATCH/first"; }
await grep -qs "searching bound $bound" "$SCRATCH/log"
cp "$checkpoint" "$SCRATCH/first"
await has_moved_on
family_of "$launcher" | xargs kill -KILL 2>/dev/null || true
wait "$launcher" 2>/dev/null || true
[ -s "$checkpoint" ] || fail "the kill left no checkpoint"

# The ranks write to the file themselves: after an abort, the launcher need not pass their last words on.
# shellcheck disable=SC2016 # the dollars are the inner shell's
into_refusal=(sh -c 'exec "$@" 2>>"$0"' "$SCRATCH/refusal")
! "${mpirun[@]}" -n 2 "${into_refusal[@]}" build/bin/mpi 1 "${boards[0]}" "$checkpoint" &>"$SCRATCH/log" ||
    fail "another board took it"
grep 'belongs to another board' "$SCRATCH/refusal" || fail "no refusal: $(cat "$SCRATCH/log" "$SCRATCH/refusal")"
logged() { "$@" 2>"$SCRATCH/log"; }
solves $hard logged "${command[@]}"
grep 'going on from' "$SCRATCH/log"
! grep "searching bound $((bound - 2))" "$SCRATCH/log" || fail "the search began again"
