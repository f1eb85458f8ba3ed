# `make declarations` brings the Python and JavaScript packages' declarations up to date with include/. It is the last
# step of `make header`, and needs Python 3.10 with pip.

PYTHON ?= python3
PARSER := $(BUILD)/pycparser

.PHONY: declarations
declarations: $(PARSER)
	PYTHONPATH="$(PARSER)" $(PYTHON) bindings/declarations/generate.py

$(PARSER): bindings/declarations/requirements.txt
	rm -rf "$@"
	$(PYTHON) -m pip install --quiet --disable-pip-version-check --target "$@" -r $<
