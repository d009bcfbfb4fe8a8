PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m tests.with_database $(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 8

.PHONY: run install test journeys long check

# Install and serve. For example: make run ARGS="--port 9000"
run: $(VENV)/installed-run
	@exec $(BIN)/cardpost serve $(ARGS)

# Everything that the tests and the checks need.
install: $(VENV)/installed-dev

# The everyday tests, on a throwaway PostgreSQL where it is installed. `TEST_DATABASE_URL= make test` takes SQLite.
test: $(VENV)/installed-test
	$(PYTEST) --dist worksteal -m "not journey and not browser" $(ARGS)

# The slow tests, with real processes. They need Node.js, and the programs that .ci/run installs.
journeys: $(VENV)/installed-dev
	$(PYTEST) --dist loadfile --no-loadscope-reorder -m "(journey or browser) and not long" $(ARGS)

# The few that CI has no time for. Run them before a release.
long: $(VENV)/installed-dev
	$(PYTEST) -m long $(ARGS)

check: export CARDPOST_DATA_DIR = $(CURDIR)/build/check
check: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cardpost spectacular --validate --fail-on-warn --file /dev/null
	$(BIN)/cardpost makemigrations --check --dry-run

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "cardpost needs Python 3.11 or later. Name one: make run PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -f $(BIN)/python; exit 1; }

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a minute."
	@$(INSTALL) "$(if $(filter run,$*),.,.[$*])"
	@touch $@ $(VENV)/installed-run $(if $(filter dev,$*),$(VENV)/installed-test)
