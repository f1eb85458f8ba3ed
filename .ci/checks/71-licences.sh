# Every crate that we ship, on any platform, can be had under permissive licences alone.
. .ci/lib.sh

# Prints the lines of LICENCE|CRATE whose licence expression leaves no permissive choice.
refused() {
    local licence crate
    while IFS='|' read -r licence crate; do
        (($(sed -E 's/ WITH LLVM-exception//g; s/ OR |\// || /g; s/ AND / \&\& /g; s/^$/unknown/
            s/\b(MIT|Apache-2\.0|BSD-[23]-Clause|BSL-1\.0|ISC|Unicode-3\.0|Unlicense|Zlib)\b/@/g
            s/[^ ()|&@]+/0/g; s/@/1/g' <<<"$licence"))) || echo "$crate: $licence"
    done
}

[ "$(printf '%s\n' 'MPL-2.0|a' 'MIT AND GPL-2.0-only|b' '|c' 'MIT OR GPL-3.0+|d' | refused | cut -c1 | xargs)" = 'a b c' ] ||
    fail "the check misjudges planted licences"

cargo tree --locked --target all --edges normal --prefix none --format '{l}|{p}' \
    --workspace | grep . | sort -u | refused >"$SCRATCH/refused"
[ ! -s "$SCRATCH/refused" ] || fail "not under a permissive licence: $(cat "$SCRATCH/refused")"
