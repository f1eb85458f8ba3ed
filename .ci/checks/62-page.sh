# The playable page, and the JavaScript package in workers and bundlers, in Chromium and in Firefox.
. .ci/lib.sh
need_packages chromium firefox-esr
need_rust_targets wasm32-unknown-unknown

make js
cd bindings/js
for browser in chromium firefox-esr; do
    TAQUIN_BROWSER=$browser npm run test:browser
done
