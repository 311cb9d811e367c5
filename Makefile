PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench chaos messages screenshots

run: .venv/installed
	$(BIN)/gameportal run $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=3 --dist=loadscope $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench chaos: .venv/installed-dev
	$(BIN)/python -m tests.load.$@ $(ARGS)

messages screenshots: .venv/installed-dev
	$(BIN)/python -m tests.tools.$@ $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
