# `make firmware-package` leaves build/package/taquin: at once an Arduino and PlatformIO library, a CMake folder, a
# Zephyr module and an ESP-IDF component (docs/installing.md). PACKAGE_TARGETS chooses its archives.

# Xtensa's need Espressif's Rust, which espup installs as this toolchain of rustup's.
ESP_TOOLCHAIN ?= esp
export ESP_TOOLCHAIN
HAS_ESP_TOOLCHAIN := $(shell rustup toolchain list 2>/dev/null | grep -E '^$(ESP_TOOLCHAIN)( |$$)')

ARDUINO_TARGETS := $(sort $(shell awk '/^[a-z]/ { print $$2 }' packaging/firmware/arduino-folders.txt))
PACKAGE_TARGETS ?= $(filter-out $(if $(HAS_ESP_TOOLCHAIN),,xtensa-%),$(ARDUINO_TARGETS))

.PHONY: firmware-package
firmware-package: $(PACKAGE_TARGETS:%=$(BUILD)/lib/%/libtaquin.a)
	packaging/firmware/assemble.sh $(BUILD)/package/taquin $(BUILD)/lib $(PACKAGE_TARGETS)
