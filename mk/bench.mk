# `make bench` times seeded 15-puzzles. ARGS goes to the program: make bench ARGS="boards.txt --goal blank-first"

# The peer needs the nightly toolchain. Without it, or with PEER= on the command line, taquin runs alone.
PEER ?= $(shell rustup run nightly rustc -V >/dev/null 2>&1 && echo slidy)

.PHONY: bench
bench:
	$(if $(PEER),rustup run nightly) cargo run --release --manifest-path bench/Cargo.toml --features "$(PEER)" -- $(ARGS)
