# C, C#, Java and Go each solve a board through libtaquin_host, which also has all of libtaquin.
. .ci/lib.sh
. tests/consumers/lib.sh
need_packages mono-mcs mono-runtime default-jdk-headless libjna-java g++
need_conda "$CI_CACHE/go" go=1.24
make host
CLONE=$PWD
libraries=$PWD/build/lib
export LD_LIBRARY_PATH=$libraries

exports_are <(nm -D --defined-only --format=just-symbols "$libraries/libtaquin_host.so") include/taquin{,_host}.h
# Only a library that unwinds can catch its own panic.
nm -D "$libraries/libtaquin_host.so" | grep _Unwind_RaiseException
g++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only include/taquin_host.h

# solves_fifteen COMMAND...: it prints a shortest solution of the examples' board, which is replayed here.
solves_fifteen() {
    "$@" | awk '
        BEGIN { split("10 8 15 6 3 13 1 12 14 5 0 9 7 2 11 4", board) }
        NR == 1 { is_wrong = $0 != "54 moves, shortest"; next }
        {
            if (board[$3 + 1] != 0 || (int($1 / 4) - int($3 / 4)) ^ 2 + ($1 % 4 - $3 % 4) ^ 2 != 1) is_wrong = 1
            board[$3 + 1] = board[$1 + 1]
            board[$1 + 1] = 0
        }
        END {
            for (tile = 1; tile < 16; tile++) if (board[tile] != tile) is_wrong = 1
            exit is_wrong || NR != 55
        }' || fail "no shortest solution from $*"
}

snippet docs/host.md c >"$SCRATCH/manual.c"
cc -std=c99 -Wall -Wextra -Wpedantic -Werror -Iinclude "$SCRATCH/manual.c" -L"$libraries" -ltaquin_host -o "$SCRATCH/manual"
solves_fifteen "$SCRATCH/manual"

mcs -warnaserror -out:"$SCRATCH/Solve.exe" examples/host/Taquin.cs examples/host/Solve.cs
solves_fifteen mono "$SCRATCH/Solve.exe"

jna=/usr/share/java/jna.jar
javac -Xlint:all,-path -Werror -cp $jna -d "$SCRATCH" examples/host/Solve.java
solves_fifteen java -cp "$jna:$SCRATCH" Solve

PATH=$CI_CACHE/go/bin:$PATH
export CC=cc CGO_ENABLED=1 CGO_CFLAGS="-I$PWD/include" CGO_LDFLAGS="-L$libraries" GOCACHE=$CI_CACHE/go-build
[ -z "$(gofmt -l examples/host)" ] || fail "run gofmt on examples/host"
go vet examples/host/solve.go
solves_fifteen go run examples/host/solve.go
