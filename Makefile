PYTHON ?= python3
NEWEST_PYTHON ?= 3.14
BIN := .venv/bin

.PHONY: run compiled test test-postgres test-full test-lowest test-newest format lint bench chaos messages screenshots

run: .venv/installed
	$(BIN)/gameportal run $(ARGS)

test: compiled
	$(BIN)/pytest --numprocesses=logical --maxprocesses=4 --dist=loadgroup $(ARGS)

# Once, rather than in every process that the tests start meanwhile.
compiled: .venv/installed-dev
	$(BIN)/python -m tests.tools.compiled

test-postgres: compiled
	$(BIN)/python -m tests.tools.on_postgres --numprocesses=2 $(ARGS)

test-full: .venv/installed-dev
	$(MAKE) test test-postgres ARGS="--full $(ARGS)"
	$(MAKE) test-lowest test-newest

# The oldest libraries that pyproject.toml allows, and the newest Python, each in its own environment.
test-lowest: INSTALL := --resolution lowest-direct
test-newest: PYTHON := $(NEWEST_PYTHON)
test-lowest test-newest: .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --seed --python $(PYTHON) .venv/$@
	$(BIN)/uv pip install --quiet --python .venv/$@ $(INSTALL) --editable .
	$(BIN)/uv pip install --quiet --python .venv/$@ --editable '.[dev]'
	.venv/$@/bin/pytest --numprocesses=logical --maxprocesses=4 --dist=loadgroup $(ARGS)

format: .venv/installed-dev node_modules/installed
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates tests/nim
	node_modules/.bin/biome format --write

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djangofmt --check templates tests/nim
	node_modules/.bin/biome check --error-on-warnings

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
