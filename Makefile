# Every target sets up what it needs in a virtual environment. Only Python 3.14 is required.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PLUGINS := $(patsubst %/pyproject.toml,%,$(wildcard plugins/*/pyproject.toml))

.PHONY: demo test lint format test-plugins lint-plugins

# Replay a bundled dialogue.
demo: $(VENV)/has-core
	$(BIN)/dialog-topic replay scenarios/english-school/dialogue.txt

# Tests that need redis-server or chromium are skipped where it is not on PATH.
test: $(VENV)/has-test
	$(BIN)/pytest

lint: $(VENV)/has-lint $(VENV)/has-server
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/has-lint
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

# These two install the plugins with their real libraries, torch among them. The tests download a few small models.
test-plugins: $(VENV)/has-test $(VENV)/has-plugins
	$(BIN)/pytest $(PLUGINS) tests/manual/test_examples.py

lint-plugins: $(VENV)/has-lint $(VENV)/has-plugins
	$(BIN)/mypy $(wildcard plugins/*/dialog_topic_*)

$(VENV)/has-core: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/has-plugins: $(VENV)/has-core $(PLUGINS:=/pyproject.toml)
	$(BIN)/pip install --quiet $(PLUGINS:%=--editable ./%) "transformers[serving]"
	@touch $@

# An extra of pyproject.toml.
$(VENV)/has-%: $(VENV)/has-core
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
