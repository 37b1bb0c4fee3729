PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(shell find inference chess_expert kb -name '*.pxd')
CONSTANTS := $(shell find inference chess_expert -path '*/constants*.py')

.PHONY: run test bench lint reference build clean

run: build
	$(BIN)/hornbook query 'uncle(andrey, Nephew)' family relatives
	$(BIN)/hornbook why 'uncle(andrey, michael)' family relatives
	$(BIN)/hornbook chess advise '4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1'

test: build
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 8

bench: build .venv/peers
	$(BIN)/python -m benchmarks

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: build
	$(BIN)/python docs/reference.py

# As pip would for a wheel. Where Python may not write bytecode, each start would compile it anew.
build: .venv/built
	@$(BIN)/python -m compileall -q hornbook repl chess_expert inference kb

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hornbook needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

.venv/peers: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	touch $@

# Installing compiles the kernels too, so a fresh installation leaves nothing to do here.
.venv/built: .venv/installed setup.py $(CONSTANTS) $(KERNELS) $(wildcard $(KERNELS:.pxd=.py))
	$(if $(filter .venv/installed,$?),,$(BIN)/python setup.py --quiet build_ext --inplace)
	touch $@

clean:
	rm -rf .venv build dist *.egg-info
	find . -name '*.so' -delete
