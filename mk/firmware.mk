# make test-firmware   runs the library on three emulated boards, and holds it to its budgets (docs/firmware.md)
# make firmware-docs   then puts its figures into that page

FIRMWARE := $(BUILD)/firmware
FIRMWARE_TARGETS := thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imc-unknown-none-elf

$(FIRMWARE)/eight_table.c: TABLE_FLAGS := --size 3x3 --memory 48K
$(FIRMWARE)/game_table.c: TABLE_FLAGS := --size 4x4 --memory 64K
$(FIRMWARE)/fifteen_table.c: TABLE_FLAGS := --size 4x4 --memory 448K

$(FIRMWARE)/%_table.c: $(BUILD)/bin/taquin
	mkdir -p $(@D)
	$< table build $(TABLE_FLAGS) --output $(@:.c=.bin)
	$< table export $(@:.c=.bin) --output $@

.PHONY: test-firmware firmware-docs
test-firmware: $(LIBRARY) $(FIRMWARE_TARGETS:%=$(BUILD)/lib/%/libtaquin.a) \
		$(patsubst %,$(FIRMWARE)/%_table.c,eight game fifteen)
	C_WARNINGS='$(C_WARNINGS)' tests/firmware/run.sh $(BUILD)

firmware-docs: test-firmware
	sed -n -e '1,/^<!-- figures -->/p' -e '/^<!-- figures -->/r $(FIRMWARE)/figures.md' \
		-e '/^<!-- end of figures -->/,$$p' docs/firmware.md >$(FIRMWARE)/firmware.md
	cp $(FIRMWARE)/firmware.md docs/firmware.md
