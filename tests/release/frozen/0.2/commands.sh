# Command lines of the manual, with what they print, their exit codes and their JSON fields. It runs in an empty folder,
# with jq.
set -euo pipefail
export TAQUIN_CACHE_DIR=cache TAQUIN_CACHE_LIMIT=4G NO_COLOR=1

# Reads a command line, and then what it prints, where ... stands for any text.
shows() {
    local command pattern printed
    read -r command
    pattern=$(sed 's/[][*?\\]/\\&/g; s/\.\.\./*/g')
    printed=$(bash -c "$command" 2>&1) || true
    # shellcheck disable=SC2053 # it is a pattern
    [[ $printed == $pattern ]] && return
    printf '%s\nwanted: %s\ngot: %s\n' "$command" "$pattern" "$printed" >&2
    exit 1
}

shows <<'END'
taquin solve '4 1 3/7 2 6/0 5 8'
6 moves, shortest: 7D 4D 1L 2U 5U 8L
END
shows <<'END'
taquin solve 413726058 --metric multi --notation tile
4 moves, shortest: D2LU2L
END
shows <<'END'
taquin solve 812043765
unsolvable, but it can reach --goal snail or --goal snake
END
shows <<'END'
taquin solve 867254301 --limit 20
over the limit: it needs at least ... moves
END
shows <<'END'
taquin solve 867254301 --only 1-3
... moves, shortest: ...
END
shows <<'END'
taquin solve 647850321 --all
31 moves, shortest; 40 solutions:
...
END
shows <<'END'
taquin solve '1 2 3/4 5 6/7 0 8' --steps
1 move, shortest: 8L

 1 2 3
 4 5 6
 7 . 8

1. 8L
 1 2 3
 4 5 6
 7 8 .
END
shows <<'END'
taquin scramble --size 6x6 --count 2 | taquin solve --time 0.2s
stdin:1: ... moves, not proved shortest (at least ...): ...
stdin:2: ... moves, not proved shortest (at least ...): ...
taquin: 2 boards (2 not proved shortest), ... moves in ... s...
END
shows <<'END'
taquin solve '1 2 3/4 5 6/0 7 8 -> ? ? ?/? ? ?/7 ? ?'
1 move, shortest: 7L
END
shows <<'END'
taquin scramble --size 4x4 --only 1-4 --distance 20 | taquin hint --only 1-4
20 moves, shortest; play ...
END
shows <<'END'
taquin solve 867254301 --checkpoint proof
31 moves, shortest: ...
END
shows <<'END'
taquin solve 867254301 --checkpoint proof --json
{"status":"solved","length":31,...,"nodes":0,...}
END
shows <<'END'
taquin solve 647850321 --checkpoint proof
taquin: proof: the checkpoint is for other boards, goals or another metric; remove it, or name another file
END
shows <<'END'
taquin solve '1 2 3/4 5 6/0 7 8' --json
{"status":"solved","length":2,"optimal":true,"lower_bound":2,"moves":[[7,6],[8,7]],"nodes":...,"seconds":...,"line":1}
END
shows <<'END'
taquin solve '413726058 -> 413726580' --csv
file,line,id,status,length,optimal,lower_bound,moves,nodes,seconds,error
board,1,,solved,2,true,2,5L 8L,...,
END
shows <<'END'
taquin shorten '1 2 3/4 5 6/0 7 8' '4D 4U 7L 8L'
2 moves, shortest: 7L 8L
END
shows <<'END'
taquin shorten '1 2 3/4 5 6/0 7 8' 7L
taquin: moves: move 1 is the last, but leaves 1 2 3/4 5 6/7 0 8, which is not the goal
END
shows <<'END'
taquin hint '1 2 3/4 5 6/0 7 8'
2 moves, shortest; play 7L
END
shows <<'END'
taquin hint '0 3/2 1'
6 moves, shortest; play 3L or 2U
END
shows <<'END'
taquin check '1 2 3/4 5 6/0 7 8' R2 --notation blank
solved in 2 moves
END
shows <<'END'
taquin check '1 2 3/4 5 6/0 7 8' '7L 1D'
moves: move 2: '1D' is illegal: no blank is on that side of the tile
END
shows <<'END'
taquin check '1 2 3/4 5 6/0 7 8' 7 --json
{"board":"1 2 3/4 5 6/7 0 8","length":1,"status":"unsolved"}
END
shows <<'END'
taquin play goal R2D --size 3x3 --notation tile
1 2 3/0 5 6/4 7 8
END
shows <<'END'
taquin undo '7L 8L' --size 3x3
1 2 3/4 5 6/0 7 8
END
shows <<'END'
taquin invert '1 2 3/4 5 6/0 7 8' '7L 8L'
8R 7R
END
shows <<'END'
taquin scramble --size 4x4 --distance 30 --seed 1 | taquin solve
30 moves, shortest: ...
END
shows <<'END'
taquin scramble --size 3x2 --distance 22
taquin: no board of this puzzle needs 22 moves; 21 is the most
END
shows <<'END'
taquin census --size 3x3
moves  boards
    0       1
    1       2
...
   31       2
181440 boards in all, with 2 at 31 moves:
...
END
shows <<'END'
taquin table build --size 3x3 --memory 48K --output eight.table
eight.table: a sound table of ...K for --goal '1 2 3/4 5 6/7 8 0'
END
shows <<'END'
taquin table verify eight.table --json
{"bytes":...,"goal":"1 2 3/4 5 6/7 8 0","height":3,"metric":"single","status":"ok","width":3}
END
shows <<'END'
taquin solve 867254301 --table eight.table
31 moves, shortest: ...
END
shows <<'END'
taquin table export eight.table --output eight.c
eight.c and eight.h: const uint8_t eight_bytes[...]
END
shows <<'END'
taquin cache list
... in ...: ... of at most 4G
END
shows <<'END'
taquin cache clear
removed ...
END
shows <<'END'
printf 'name,start,goal\neasy,413726058,413726580\nround,812043765,snail\n' | taquin solve --csv
file,line,id,status,length,optimal,lower_bound,moves,nodes,seconds,error
stdin,2,easy,solved,2,true,2,5L 8L,...
stdin,3,round,solved,5,...
END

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
