# `make firmware-package` leaves build/package/taquin: at once an Arduino and PlatformIO library, a CMake folder, a
# Zephyr module and an ESP-IDF component (docs/installing.md). PACKAGE_TARGETS chooses its archives.

PACKAGE_TARGETS ?= $(sort $(shell awk '/^[a-z]/ { print $$2 }' packaging/firmware/arduino-folders.txt))

.PHONY: firmware-package
firmware-package: $(PACKAGE_TARGETS:%=$(BUILD)/lib/%/libtaquin.a)
	packaging/firmware/assemble.sh $(BUILD)/package/taquin $(BUILD)/lib $(PACKAGE_TARGETS)
