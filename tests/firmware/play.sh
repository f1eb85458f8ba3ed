#!/usr/bin/env bash
# Usage: tests/firmware/play.sh SIDE COMMAND...
# Plays whole games of examples/firmware/game.c over the serial line, which COMMAND has on its standard streams.
# It keeps a board of its own, strays now and then, and otherwise does as the hints say.
set -euo pipefail
side=$1 cells=$(($1 * $1))
coproc GAME { exec "${@:2}"; }
emulator=$GAME_PID
trap 'kill "$emulator"' EXIT

fail() {
    echo "error: the game of side $side: $*" >&2
    exit 1
}

# press [KEY]: leaves in `reply` all that comes before the next prompt, on one line.
press() {
    local line words=() more
    printf %s "${1:-}" >&"${GAME[1]}"
    while IFS= read -r -t 60 line <&"${GAME[0]}"; do
        if [ "$line" = $'Your key?\r' ]; then
            reply=${words[*]}
            return
        fi
        read -ra more <<<"${line%$'\r'}"
        words+=("${more[@]}")
    done
    fail "no answer to '${1:-}'"
}

# slide KEY: the game must agree with our board, also on whether there is such a move.
slide() {
    local blank=0 row column
    while [ "${board[blank]}" != . ]; do blank=$((blank + 1)); done
    row=$((blank / side)) column=$((blank % side))
    case $1 in
    w) row=$((row + 1)) ;;
    s) row=$((row - 1)) ;;
    a) column=$((column + 1)) ;;
    d) column=$((column - 1)) ;;
    esac
    press "$1"
    if ((row < 0 || row >= side || column < 0 || column >= side)); then
        [ "$reply" = "No such move" ] || fail "a move off the board gives '$reply'"
        return
    fi
    board[blank]=${board[row * side + column]} board[row * side + column]=.
    [ "$reply" = "${board[*]}$([ "${board[*]}" != "$goal" ] || echo " Solved!")" ] || fail "'$1' gives '$reply'"
}

goal="$(seq -s ' ' $((cells - 1))) ." dealt=() key=
for game in 1 2 3; do
    press "$key"
    key=n
    read -ra board <<<"$reply"
    [ ${#board[@]} = "$cells" ] || fail "it deals '$reply'"
    for earlier in "${dealt[@]}"; do [ "$earlier" != "$reply" ] || fail "it deals '$reply' twice"; done
    dealt+=("$reply") hints=0
    while [ "${board[*]}" != "$goal" ]; do
        if ((game > 1 && hints < 12 && hints % 4 == 0)); then
            for stray in w w w w a a s d; do slide $stray; done
        fi
        press h
        [[ $reply = Try\ [wasd] ]] || fail "the hint is '$reply'"
        slide "${reply#Try }"
        # An 8-puzzle's hints are shortest, and the player strays for the last time after 8 of them.
        hints=$((hints + 1))
        ((hints <= (side > 3 ? 900 : game > 1 ? 39 : 31))) || fail "$hints hints do not reach the goal"
    done
    echo "game $game of side $side: solved by $hints hints"
done
