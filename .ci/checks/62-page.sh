# The playable page, and the JavaScript package in workers and bundlers, in Chromium and in Firefox.
. .ci/lib.sh
need_packages chromium firefox-esr
need_rust_targets wasm32-unknown-unknown

make js
cd bindings/js
TAQUIN_BROWSER=chromium npm run test:browser
# Driving Firefox takes three times as long.
TAQUIN_BROWSER=firefox-esr TAQUIN_TESTS=core npm run test:browser
