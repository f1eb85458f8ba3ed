# The JavaScript package: its size, lints and tests, and new projects that install its tarball and its git URL.
. .ci/lib.sh
. tests/consumers/lib.sh
need_rust_targets wasm32-unknown-unknown

# A little above the module's size, so that growth is noticed.
MOST_BYTES=490000
MOST_GZIP_BYTES=246000
# What the manual promises of taquin/game.
MOST_GAME_BYTES=60000

export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true
package=$PWD/bindings/js
built=$(realpath -m "${CARGO_TARGET_DIR:-target}")/wasm32-unknown-unknown
publish js
cp -a "$built" "$CARGO_TARGET_DIR"
find "$CARGO_TARGET_DIR" -exec touch -h -d "@$(date -d tomorrow +%s)" {} +

cd "$package"
bytes=$(wc -c <dist/taquin.wasm)
gzip_bytes=$(gzip -9 <dist/taquin.wasm | wc -c)
echo "taquin.wasm has $bytes bytes, and $gzip_bytes with gzip"
[ "$bytes" -le $MOST_BYTES ] || fail "taquin.wasm is over $MOST_BYTES bytes"
[ "$gzip_bytes" -le $MOST_GZIP_BYTES ] || fail "taquin.wasm is over $MOST_GZIP_BYTES bytes with gzip"
game_bytes=$(wc -c <build/game.wasm)
echo "the module of taquin/game has $game_bytes bytes"
[ "$game_bytes" -le $MOST_GAME_BYTES ] || fail "the module of taquin/game is over $MOST_GAME_BYTES bytes"
! grep -q '"resolved"' package-lock.json || fail "package-lock.json names a registry"
npm run lint
npm test

cd "$CLONE"
snippet docs/javascript.md npm-pack >"$SCRATCH/pack.sh"
bash -eu "$SCRATCH/pack.sh"

consumer npm
echo '{"type": "module"}' >package.json
snippet docs/javascript.md npm-install >install.sh
TARBALL=$(echo "$CLONE"/bindings/js/taquin-*.tgz) bash -eu install.sh
snippet docs/javascript.md main.js | tee main.ts >./main.js
solves node main.js
"$package/node_modules/.bin/tsc" --strict --noEmit --module nodenext main.ts
for example in js goals.js game.js grade.js; do
    snippet docs/javascript.md $example >example.js
    node example.js
done

consumer npm-git
echo '{"type": "module"}' >package.json
snippet docs/javascript.md npm-git >install.sh
bash -eu install.sh
diff -r node_modules/taquin/dist ../npm/node_modules/taquin/dist
for program in main.js slim.js; do
    snippet docs/javascript.md $program >./$program
    solves node $program
done
