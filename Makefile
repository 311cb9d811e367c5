PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-postgres test-full lint bench chaos messages screenshots

run: .venv/installed
	$(BIN)/gameportal run $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=3 --dist=loadscope $(ARGS)

test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.tools.on_postgres --numprocesses=2 $(ARGS)

test-full: .venv/installed-dev
	$(MAKE) test test-postgres ARGS="--full $(ARGS)"

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome lint --error-on-warnings

bench chaos: .venv/installed-dev
	$(BIN)/python -m tests.load.$@ $(ARGS)

messages screenshots: .venv/installed-dev
	$(BIN)/python -m tests.tools.$@ $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --prefer-binary --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --prefer-binary --editable '.[dev]'
	touch $@ .venv/installed

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund --no-package-lock
	touch $@
