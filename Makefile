# make           the C library, the command and the examples, in build/
# make demo      solves the two judges' samples and a 15-puzzle
# make test      runs the tests
# make lib       the C library alone; with TARGET=<Rust target>, in build/lib/TARGET (docs/installing.md)
# make header    brings the headers, and the bindings' declarations, up to date with the Rust sources
# The files in mk/ add more. Keep to GNU make 3.81 and the flags of POSIX tools, which are what macOS has.

BUILD ?= build
CARGO ?= cargo
CARGO_TARGET_DIR ?= $(CURDIR)/target
CFLAGS ?= -O2
MPICC ?= mpicc
export CARGO CARGO_TARGET_DIR
# What is built here is also run here. Only TARGET names another machine.
unexport CARGO_BUILD_TARGET

C_WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion

# DROP_UNUSED leaves out the library's functions that a program does not call.
ifeq ($(shell uname -s),Darwin)
DROP_UNUSED := -Wl,-dead_strip
SHARED_SUFFIX := dylib
else
DROP_UNUSED := -Wl,--gc-sections
SHARED_SUFFIX := so
endif

CORE_SOURCES := Cargo.toml Cargo.lock core/Cargo.toml $(shell find core/src -type f)
LIBRARY_SOURCES := $(CORE_SOURCES) .cargo/config.toml include/taquin.h $(shell find ffi -type f)
LIBRARY := $(BUILD)/lib/libtaquin.a

# examples_with HEADER: the programs whose sources include it.
examples_with = $(patsubst examples/%.c,$(BUILD)/bin/%,$(shell grep -l '^ *. *include <$1>' examples/*.c))
MPI_EXAMPLES := $(call examples_with,mpi.h)
OPENMP_EXAMPLES := $(call examples_with,omp.h)
THREADED_EXAMPLES := $(call examples_with,pthread.h)
PLAIN_EXAMPLES := $(filter-out $(MPI_EXAMPLES) $(OPENMP_EXAMPLES), \
	$(patsubst examples/%.c,$(BUILD)/bin/%,$(wildcard examples/*.c)))

# A variable of one target would also reach the library's recipe, so these look at the target instead.
EXAMPLE_CC = $(if $(filter $@,$(MPI_EXAMPLES)),$(MPICC),$(CC))
EXAMPLE_FLAGS = $(if $(filter $@,$(OPENMP_EXAMPLES)),-fopenmp) $(if $(filter $@,$(THREADED_EXAMPLES)),-pthread)

.PHONY: all lib demo test header clean
.DELETE_ON_ERROR:

all: $(LIBRARY) $(BUILD)/bin/taquin $(PLAIN_EXAMPLES)

lib: $(BUILD)/lib/$(if $(TARGET),$(TARGET)/)libtaquin.a

# The shared library is made with the static one.
$(LIBRARY): $(LIBRARY_SOURCES)
	ffi/build-library.sh $(@D)

$(BUILD)/lib/%/libtaquin.a: $(LIBRARY_SOURCES)
	ffi/build-library.sh $(@D) $* $(TARGET_CC)

# Cargo says where the command is, since its configuration may move it.
$(BUILD)/bin/taquin: $(CORE_SOURCES) $(shell find cli host -type f) | $(BUILD)/bin
	messages=$$($(CARGO) build --release -p taquin-cli --message-format json-render-diagnostics) && rm -f $@ && \
		cp "$$(printf '%s\n' "$$messages" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')" $@

$(BUILD)/bin/%: examples/%.c $(wildcard examples/*.h) $(LIBRARY) | $(BUILD)/bin
	$(EXAMPLE_CC) -std=c99 $(C_WARNINGS) -Iinclude $(EXAMPLE_FLAGS) $(CPPFLAGS) $(CFLAGS) $< $(LIBRARY) \
		$(DROP_UNUSED) $(LDFLAGS) -o $@

$(BUILD)/bin:
	mkdir -p $@

demo: all
	printf '1 0 3\n4 2 5\n7 8 6\n' | $(BUILD)/bin/boj1525
	printf '3 6 0\n8 1 2\n7 4 5\n' | $(BUILD)/bin/boj1525
	printf '%s\n' '2  1 0 3  4 5 6 7 8  9 0 11  10' '0  1 2 3  4 5 6 7 8  9 10 11  0' \
		'0  11 10 9  8 7 6 5 4  3 2 1  0' -1 | $(BUILD)/bin/aoj0190
	TAQUIN_CACHE_DIR=$(BUILD)/cache $(BUILD)/bin/taquin solve '10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4'

test:
	$(CARGO) test --workspace

header:
	TAQUIN_UPDATE_HEADER=1 $(CARGO) test -p taquin-tests --test harness header_is_up_to_date
	$(MAKE) declarations

clean:
	rm -rf "$(BUILD)" "$(CARGO_TARGET_DIR)"

include mk/*.mk
