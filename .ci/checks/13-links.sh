# Every link between our pages leads to a file, and to a heading if it names one. Links to the web are not followed.
. .ci/lib.sh
need_program lychee 0.23

links_hold() {
    lychee --offline --include-fragments --no-progress "$@"
}

echo '# Heading' >"$SCRATCH/page.md"
for link in missing.md page.md#missing; do
    echo "[planted]($link)" >"$SCRATCH/planted.md"
    ! links_hold "$SCRATCH/planted.md" &>/dev/null || fail "the check misses a planted link to $link"
done

mapfile -t pages < <(git ls-files --cached --others --exclude-standard '*.md')
links_hold "${pages[@]}"
