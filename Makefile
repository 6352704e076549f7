PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

# A finished install records its folder. After a failed or moved one, .venv is made afresh.
READY := $(shell [ "$$(cat .venv/.installed 2>/dev/null)" = "$$(pwd -P)" ] && \
	$(BIN)/python -c "" 2>/dev/null && echo yes)

.PHONY: book test lint benchmarks $(if $(READY),,.venv/.installed)

# make book ARGS="my-reviews.csv --folds 3" passes options on.
book: .venv/.installed
	$(BIN)/frequentiment book $(ARGS)

test: .venv/.installed
	$(BIN)/pytest $(ARGS)

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: .venv/.installed
	$(INSTALL) ".[benchmarks]"
	$(BIN)/python benchmarks/run.py $(ARGS)

.venv/.installed: pyproject.toml constraints.txt
	rm -f $@
	$(if $(READY),,$(PYTHON) -m venv --clear .venv)
	$(INSTALL) ".[dev]"
	pwd -P > $@
