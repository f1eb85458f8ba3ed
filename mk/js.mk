# `make js` builds the JavaScript package, and `make play` serves the playable page on this machine alone.
# They need Node and `rustup target add wasm32-unknown-unknown`.
#
# The package.json at the root runs `make js` too. It is there since npm finds no other in a git URL.

JS := bindings/js
PORT ?= 8015

.PHONY: js play
js: $(JS)/dist/taquin.wasm

play: js
	node $(JS)/scripts/play.js $(PORT)

$(JS)/node_modules/.package-lock.json: $(JS)/package-lock.json
	cd $(JS) && npm ci --include=dev --no-audit --no-fund

$(JS)/dist/taquin.wasm: $(JS)/node_modules/.package-lock.json $(LIBRARY_SOURCES) \
		$(JS)/scripts/build.js $(JS)/tsconfig.json $(wildcard $(JS)/src/*.ts $(JS)/src/game/*.ts)
	cd $(JS) && npm run prepack
