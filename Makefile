PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: docs test lint clean

docs: $(VENV)/.docs
	$(BIN)/sphinx-build -M html example_docs example_docs/_build -W --keep-going -j auto

test: lint $(VENV)/.test
	$(BIN)/pytest -n 2 --dist loadgroup

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf example_docs/_build

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.docs: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[docs]"
	touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@
