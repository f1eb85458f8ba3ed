# `make dist` leaves a release's files in build/dist (docs/installing.md). It needs Python 3.11 or later.
#
# DIST names its parts: Rust targets, sdist, npm and firmware, or `all`. Without it, it makes those that it can.

PYTHON ?= python3
DIST_TOOLS ?= $(BUILD)/dist-tools

.PHONY: dist
dist: $(DIST_TOOLS)/installed $(BUILD)/bin/taquin
	MAKE="$(MAKE)" $(DIST_TOOLS)/bin/python -B packaging/dist/main.py --build "$(BUILD)" --parts "$(DIST)" \
		--firmware-targets "$(PACKAGE_TARGETS)"

$(DIST_TOOLS)/installed: packaging/dist/requirements.txt bindings/python/requirements-dev.txt
	$(PYTHON) -m venv "$(@D)"
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch "$@"
