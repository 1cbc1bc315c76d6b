PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
AXE := build/node_modules/axe-core/axe.min.js

.PHONY: catalogs docs pdf bench test test-hosts test-oldest lint clean

docs: $(VENV)/.docs
	$(BIN)/sphinx-build -M html example_docs example_docs/_build -W --keep-going -j auto
	$(BIN)/sphinx-build -b html example_docs/course example_docs/_build/html/course \
		-d example_docs/_build/course/doctrees -W --keep-going -j auto

pdf: $(VENV)/.docs
	$(BIN)/sphinx-build -M latexpdf example_docs example_docs/_build -W --keep-going -j auto
	$(BIN)/sphinx-build -M latexpdf example_docs/course example_docs/_build/course \
		-W --keep-going -j auto

catalogs: $(VENV)/.docs
	$(BIN)/pybabel compile --domain sphinx_pendulum --directory sphinx_pendulum/_text/locale

bench: $(VENV)/.bench
	$(BIN)/python benchmarks $(ONLY)

test: lint $(VENV)/.test $(AXE)
	$(BIN)/pytest -m realtime tests/browser
	$(BIN)/pytest -m "not realtime" -n 2 --dist loadgroup --ignore tests/hosts

# uv compiles nothing, so every program that a test starts would, unless bytecode is kept.
test-hosts: .venv-hosts/.test
	PYTHONDONTWRITEBYTECODE= .venv-hosts/bin/pytest -n 2 --dist loadfile tests/hosts

test-oldest: .venv-oldest/.test
	.venv-oldest/bin/pytest -n 2 tests/sphinx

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

$(VENV)/.bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@

# pip would take minutes over so many packages.
.venv-hosts/.test: pyproject.toml
	$(PYTHON) -m venv .venv-hosts
	.venv-hosts/bin/python -m pip install --quiet uv
	.venv-hosts/bin/uv pip install --quiet --python .venv-hosts --editable ".[test,hosts]"
	touch $@

.venv-oldest/.test: pyproject.toml
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/python -m pip install --quiet --editable ".[test]" "sphinx==7.4.*" "docutils==0.20.*"
	touch $@

# Without npm the accessibility tests skip, or fail with CI=true.
$(AXE):
	-npm install --silent --no-save --no-audit --prefix build axe-core@4
