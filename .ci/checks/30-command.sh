# The command on published boards, on boards as people write them, and on input at ten times the usual size.
. .ci/lib.sh
need_packages jq time

make build/bin/taquin
PATH=$PWD/build/bin:$PATH
export TAQUIN_CACHE_DIR=$SCRATCH/cache
data=$SHARED/data
cd "$SCRATCH"

# Each board's proved length, or else its status.
results() {
    taquin solve --json --time inf "$@" | jq -r 'if .optimal then .length else .status end'
}

# Whether the last form gave this JSON list of results, or was "refused".
gives() {
    if [ "$1" = '"refused"' ]; then
        [ "$code" = 2 ] && grep -q 'board[.a-z]*:[0-9]*: .' message
    else
        [ "$code" = "$(jq 'if index("invalid") then 2 else 0 end' <<<"$1")" ] && jq -r '.[]' <<<"$1" | cmp -s - got
    fi
}

for set in forms records unused; do
    [ -s "$data/$set.jsonl" ] || fail "$set.jsonl is missing"
done
while read -r form; do
    field() { jq -r "$1" <<<"$form"; }
    file=board$(field '.suffix // ".txt"')
    jq -j .text <<<"$form" | iconv -f utf-8 -t "$(field '.encoding // "utf-8"')" >"$file"
    mapfile -t flags < <(field '.flags // [] | .[]')
    code=0 && results "$file" "${flags[@]}" >got 2>message || code=$?
    gives "$(jq -c .expect <<<"$form")" || gives "$(jq -c '.or // ["nothing else"]' <<<"$form")" ||
        fail "form $(field .name): exit code $code, $(cat got message)"
done < <(cat "$data"/{forms,records,unused}.jsonl)

princeton=("$data"/princeton/puzzle*.txt)
printf '%s\n' "${princeton[@]##*/}" | sed -E 's/.*unsolvable.*/unsolvable/; s/.*[^0-9]0*([0-9]+)\.txt/\1/' >expected
results "${princeton[@]}" | diff expected -

sed -n 's/^[0-9].*# *\([0-9]*\).*/\1/p' "$data/korf100.txt" >expected
[ "$(wc -l <expected)" = 100 ] || fail "korf100.txt does not have 100 lengths"
taquin cache clear
results "$data/korf100.txt" --goal blank-first | diff expected -
# Again from the cache, and in the usual form of that file: an index, and then a flat board.
sed -n 's|/| |g; s/^\([0-9][^#]*\)#.*/\1/p' "$data/korf100.txt" | nl >indexed
results indexed --goal blank-first | diff expected -

# Partial goals, each proved at no more than the length in its comment. No goal comes twice, so none is cached.
taquin cache clear
grep -m 40 '^[0-9]' "$data/partial15.txt" >partial
results partial | paste - <(sed 's/.*# *//' partial) | awk '$1 !~ /^[0-9]+$/ || $1 > $2 { print; exit 1 }' ||
    fail "a partial goal is unproved, or longer than its published solution"
[ -z "$(taquin cache list --json)" ] || fail "goals that came once have filled the cache"

# The peak resident kibibytes for so many 8-puzzles.
peak() {
    taquin scramble --size 3x3 --count "$1" | command time -f %M -o peak taquin solve --json --threads 2 | wc -l >lines
    [ "$(cat lines)" = "$1" ] || fail "$(cat lines) answers for $1 boards"
    cat peak
}
few=$(peak 100000) && many=$(peak 1000000)
[ "$many" -le $((few + 4096)) ] || fail "a million boards took ${many}K, and a tenth of them ${few}K"

# The largest board, and an endless line, within 1 GiB.
(
    ulimit -v 1048576
    taquin scramble --size 255x255 --seed 1 >large
    taquin solve large --time 20s --notation blank | cut -d: -f2 >moves
    taquin shorten large moves --time 3s --notation blank | cut -d: -f2 | taquin check large - --notation blank
    code=0 && { head -c 20M /dev/zero | tr '\0' '[' | taquin solve; } || code=$?
    [ $code = 2 ] || fail "20M of brackets gave exit code $code"
)
