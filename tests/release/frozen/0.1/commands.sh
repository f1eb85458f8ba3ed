# Command lines of release 0.1, with their exit codes and JSON fields. It runs in an empty folder, with jq.
set -euo pipefail
export TAQUIN_CACHE_DIR=cache TAQUIN_CACHE_LIMIT=1G NO_COLOR=1
easy='1 2 3/4 5 6/0 7 8' hard='6 4 7/8 5 0/3 2 1'

# gives CODE FACT ARGUMENT...: the exit code, and a fact in jq about the output, whose lines of JSON are a list.
gives() {
    local code=0 raw=(--raw-input)
    [[ " $* " != *" --json "* ]] || raw=()
    taquin "${@:3}" >out 2>err || code=$?
    [ "$code" = "$1" ] && jq --exit-status --slurp "${raw[@]}" "$2" out >/dev/null && return
    echo "taquin ${*:3}: wanted code $1 and $2; got code $code and $(cat out err)" >&2
    exit 1
}

gives 0 '.[0] | .status == "solved" and .length == 2 and .optimal and .lower_bound == 2 and .moves == [[7, 6], [8, 7]]
    and .nodes >= 0 and .seconds >= 0' solve "$easy" --json
gives 0 '.[0] | .length == 31 and (.solutions | length) == 40 and .complete' solve "$hard" --all --json
gives 0 '.[0] | .status == "over-limit" and .length == null and .moves == null' solve "$hard" --limit 30 --json
gives 0 '.[0] | .status == "unsolvable" and .lower_bound == null and (.reachable_goals | index("snail"))' \
    solve '1 2 3/8 0 4/7 6 5' --json
gives 0 '.[0].length == 1' solve "$easy" --metric multi --time inf --memory 64K --threads 2 --json
gives 0 '.[0].length == 1' solve '0 1 2 3 -1 4' --size 3x2 --blank -1 --json
gives 0 '.[0].length == 1' solve '7 7/0 =' --goal '0 7/7 =' --json
for pair in 'blank-last:1 2/3 0' 'blank-first:0 1/2 3' 'blank-ends:0 1/2 0' 'snail:1 2/0 3'; do
    gives 0 '.[0].length == 0' solve "${pair#*:}" --goal "${pair%%:*}" --json
done
printf '%s\n' "$easy" '1 1/2 0' "$hard" >boards
gives 2 'map(.status) == ["solved", "invalid", "solved"] and (.[1].error | type) == "string"' solve boards --json
gives 0 '.[0].length == 2' solve - --json <<<"$easy"
gives 0 'length > 0' solve "$easy" --steps

gives 0 '.[0] | .length == 6 and (.moves | length) == 2 and .complete' hint '0 3/2 1' --time 10s --json

for pair in 'slide:7L 8L' blank:RR tile:LL 'number:7 8'; do
    gives 0 "contains(\"${pair#*:}\")" solve "$easy" --notation "${pair%%:*}"
    gives 0 '.[0] | .status == "solved" and .length == 2' check "$easy" "${pair#*:}" --notation "${pair%%:*}" --json
done
gives 1 '.[0] | .status == "unsolved" and .board == "1 2 3/4 5 6/7 0 8"' check "$easy" 7 --json
gives 1 '.[0] | .status == "illegal" and .error' check "$easy" 1D --json
gives 2 '.[0] | .status == "invalid" and .error' check "$easy" R2 --json

gives 0 'length == 3 and (.[0].board | test("^[0-9 ]+(/[0-9 ]+){3}$"))' scramble --size 4x4 --count 3 --seed 1 --json
gives 0 'length > 0' scramble --size 3x3 --distance 20 && mv out boards
gives 0 '.[0].length == 20' solve boards --json
gives 1 'length == 0' scramble --size 3x2 --distance 22

gives 0 '.[0] | .counts == [1, 2, 2, 2, 2, 2, 1] and .complete and .hardest == ["0 3/2 1"]' \
    census --size 2x2 --metric single --memory 1M --time 5m --json

described='.[0] | .status == "ok" and .width == 3 and .height == 3 and .goal == "1 2 3/4 5 6/7 8 0"
    and .metric == "single" and .bytes <= 49152'
gives 0 "$described" table build --size 3x3 --memory 48K --threads 1 --output eight.table --json
gives 0 "$described" table verify eight.table --json
gives 1 '.[0] | .status == "invalid" and .error' table verify boards --json
gives 0 '.[0].length == 31' solve "$hard" --table eight.table --json
gives 2 true solve '1 2/3 0' --table eight.table
gives 0 true table export eight.table -o eight.c && grep -q eight_bytes eight.h

taquin scramble --size 3x3 --count 5000 --seed 1 | taquin solve >/dev/null 2>&1
gives 0 'length > 0 and all(.path and .width and .height and .metric and .bytes)' cache list --json
gives 0 true cache clear --json
gives 0 'length == 0' cache list --json

gives 0 'length > 0' completions bash
gives 0 'length > 0' man
gives 0 'length > 0' --help
gives 0 'startswith("taquin ")' --version
