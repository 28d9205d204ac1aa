PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.ready
NODE_READY := node_modules/.ready
LINKS := archline/canonical archline/checker archline/hooks

.PHONY: setup test test-oldest lint lint-page format-page schemas architecture demo bench fuzz clean

setup: $(READY) $(LINKS)

test: $(READY)
	$(BIN)/pytest -q -n auto

test-oldest: $(READY)
	$(BIN)/pip install --quiet --upgrade --target build/oldest orjson==3.11.7 click==8.1.0
	PYTHONPATH=$(CURDIR)/build/oldest $(BIN)/pytest -q -n auto tests/canonical tests/cli

lint: setup lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-page: $(NODE_READY)
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

format-page: $(NODE_READY)
	node_modules/.bin/biome check --write

schemas: $(READY)
	$(BIN)/python scripts/write_schemas.py

architecture: $(READY)
	$(BIN)/archline check --fail-on warning

demo: $(READY)
	$(BIN)/python examples/demo.py

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(ROWS)

SECONDS ?= 600
fuzz: $(READY)
	$(BIN)/pip install --quiet atheris
	$(BIN)/python fuzz/run.py $(SECONDS) $(TARGETS)

clean:
	rm -rf $(VENV) $(LINKS) node_modules build dist *.egg-info

# Editors and mypy cannot follow setuptools' package-dir, so these lay the folders out as installed.
$(LINKS):
	ln -s ../$(notdir $@) $@

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

$(NODE_READY): package.json package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
	touch $@
