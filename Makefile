PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.ready

.PHONY: test test-oldest lint architecture demo bench fuzz clean

test: $(READY)
	$(BIN)/pytest -q -n auto

test-oldest: $(READY)
	$(BIN)/pip install --quiet --upgrade --target build/oldest orjson==3.11.7 click==8.1.0
	PYTHONPATH=$(CURDIR)/build/oldest $(BIN)/pytest -q -n auto tests/canonical tests/commands

# mypy cannot follow setuptools' package-dir, so it reads links laid out as installed.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typed && mkdir -p build/typed/archline
	ln -s $(addprefix $(CURDIR)/,$(filter-out %/__pycache__,$(wildcard archline/*)) canonical checker hooks) build/typed/archline/
	cd build/typed && $(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache -p archline

architecture: $(READY)
	$(BIN)/archline check --fail-on warning

demo: $(READY)
	$(BIN)/python examples/demo.py

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(ROWS)

SECONDS ?= 600
fuzz: $(READY)
	$(BIN)/pip install --quiet atheris
	for target in graph matrix config plantuml mermaid python merge; do \
		$(BIN)/python fuzz/run.py $$target $(SECONDS) || exit 1; \
	done

clean:
	rm -rf $(VENV) build dist *.egg-info

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
