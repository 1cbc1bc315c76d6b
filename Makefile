PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
AXE := build/node_modules/axe-core/axe.min.js
# pip would take minutes over so many packages.
INSTALL = $(@D)/bin/uv pip install --quiet --python $(@D) --editable

# uv compiles nothing, so every program that a test starts would, unless bytecode is kept.
unexport PYTHONDONTWRITEBYTECODE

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

test-hosts: .venv-hosts/.test
	.venv-hosts/bin/pytest -n 2 --dist loadfile tests/hosts

test-oldest: .venv-oldest/.test
	.venv-oldest/bin/pytest -n 2 tests/sphinx

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf example_docs/_build

$(BIN)/uv .venv-hosts/bin/uv .venv-oldest/bin/uv: %/bin/uv:
	$(PYTHON) -m venv $*
	$*/bin/python -m pip install --quiet uv

$(VENV)/.docs: pyproject.toml | $(BIN)/uv
	$(INSTALL) ".[docs]"
	touch $@

$(VENV)/.bench: pyproject.toml | $(BIN)/uv
	$(INSTALL) ".[bench]"
	touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/uv
	$(INSTALL) ".[test,lint]"
	touch $@

.venv-hosts/.test: pyproject.toml | .venv-hosts/bin/uv
	$(INSTALL) ".[test,hosts]"
	touch $@

.venv-oldest/.test: pyproject.toml | .venv-oldest/bin/uv
	$(INSTALL) ".[test]" "sphinx==7.4.*" "docutils==0.20.*"
	touch $@

# Without npm the accessibility tests skip, or fail with CI=true.
$(AXE):
	-npm install --silent --no-save --no-audit --prefix build axe-core@4
