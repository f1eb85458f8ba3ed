# The build keeps to what macOS and the BSDs have: GNU make 3.81, a POSIX shell, and the POSIX flags of each tool.
# No registry has those systems' own tools, so GNU's run here behind a guard that refuses any other flag.
. .ci/lib.sh
need_packages shellcheck

# Prints the lines that use what came after make 3.81.
too_new() {
    grep -nE -e '^[^#	]*(\b(private|undefine)\s|::=|!=|&:|\.(ONESHELL|SHELLFLAGS|RECIPEPREFIX|EXTRA_PREREQS|WAIT)\b)' \
        -e '^(override |export )?define .*=' -e '\$[({](file|let|intcmp|guile) ' "$@"
}
# shellcheck disable=SC2016 # the dollar is make's
[ "$(printf '%s\n' 'a: private B := c' 'A != b' 'a b &: c' '	$(file >a,b)' 'A := b' | too_new -c)" = 4 ] ||
    fail "the check misjudges planted lines"
read -ra makefiles < <(make -npq MAKE_VERSION=3.81 clean | sed -n 's/^MAKEFILE_LIST := //p')
! too_new -H "${makefiles[@]}" || fail "make 3.81 cannot read those lines"

git ls-files -z 'ffi/*.sh' 'packaging/*.sh' | xargs -0 shellcheck --shell=sh

make all
tools=$SCRATCH/tools
mkdir "$tools"
for name in make cargo rustc cc as ld objcopy ar; do ln -s "$(command -v $name)" "$tools"; done
ln -s "$(command -v dash)" "$tools/sh"

# guard TOOL FLAGS [OPTION]: FLAGS is a pattern for each argument that starts with a hyphen.
guard() {
    cat >"$tools/$1" <<END
#!$BASH
for word; do
    [[ \$word != -?* || \$word =~ ^-($2)\$ ]] || { echo "$1 \$word" >>'$SCRATCH/refused' && exit 2; }
done
exec $(type -P "$1") ${3:-} "\$@"
END
    chmod +x "$tools/$1"
}
guard awk '[Ffv]'
guard chmod R
guard cp '[RHLPfp]+'
guard find 'type|name|path|prune|print|newer|o|a'
guard grep '[EFcefilnqsvx]+'
guard ln '[fs]+'
guard mkdir p
guard mktemp d
guard mv f
guard printf 1
guard rm '[fRr]+'
guard sed '[nefE]' --posix
guard tr '[cCds]+'
guard uname '[amnrsv]'
for name in cat dirname printenv rmdir; do guard $name ''; done
! "$tools/sed" -i p /dev/null || fail "the guard lets a flag of GNU's through"
rm "$SCRATCH/refused"

# A target that the user has set for cargo is not that of these programs. Cargo compiles nothing again.
places=(BUILD="$SCRATCH/build" DESTDIR="$SCRATCH/stage")
PATH=$tools CARGO_BUILD_TARGET=thumbv6m-none-eabi make "${places[@]}" demo install uninstall 2>&1 | tee "$SCRATCH/log"
! grep -E 'not found|No such file|^note:' "$SCRATCH/log" || fail "the build misses a tool"
[ ! -e "$SCRATCH/refused" ] || fail "not in POSIX: $(cat "$SCRATCH/refused")"
cmp build/lib/libtaquin.a "$SCRATCH/build/lib/libtaquin.a"
