PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(shell find inference chess_expert kb -name '*.pxd')

.PHONY: run test build lint clean

run: build
	$(BIN)/hornbook query 'uncle(andrey, Nephew)' family relatives
	$(BIN)/hornbook why 'uncle(andrey, michael)' family relatives
	$(BIN)/hornbook chess advise '4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1'

test: build
	$(BIN)/pytest -q

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

build: .venv/built

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

.venv/built: .venv/installed setup.py $(KERNELS) $(wildcard $(KERNELS:.pxd=.py))
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

clean:
	rm -rf .venv build dist *.egg-info
	find . -name '*.so' -delete
