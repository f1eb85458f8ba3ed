# make host      libtaquin_host alone, in build/lib (docs/host.md)

HOST_SOURCES := $(LIBRARY_SOURCES) include/taquin_host.h $(shell find host host-ffi -type f)
HOST_LIBRARY := $(BUILD)/lib/libtaquin_host.$(SHARED_SUFFIX)

.PHONY: host host-header

all host: $(HOST_LIBRARY)

$(HOST_LIBRARY): $(HOST_SOURCES)
	ffi/build-library.sh --host $(@D)

header: host-header

host-header:
	TAQUIN_UPDATE_HEADER=1 $(CARGO) test -p taquin-tests --test host_header
