PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
FROM_NPM := build/node_modules/@mdn/browser-compat-data/data.json
# NumPy's annotations change with each release, and each Python gets another release. So mypy
# always reads those of one, while the tests run with the newest.
NUMPY_TYPES := build/numpy-types
# pip would take minutes over so many packages.
INSTALL = $(@D)/bin/uv pip install --quiet --python $(@D) --editable
GROUPED := --dist loadgroup --no-loadscope-reorder
IN_ORDER := $(if $(filter output-sync,$(.FEATURES)),--output-sync)

# uv compiles nothing, so every program that a test starts would, unless bytecode is kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: catalogs docs pdf bench quick test test-browsers test-others test-hosts test-oldest lint clean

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

test: $(VENV)/.test $(FROM_NPM)
	$(BIN)/pytest -m realtime tests/browser
	$(MAKE) -j 3 $(IN_ORDER) test-browsers test-others lint

test-browsers: $(VENV)/.test $(FROM_NPM)
	$(BIN)/pytest -m "not realtime" -n 2 $(GROUPED) tests/browser

# These take the time in which the browsers wait for their frames, and give way when they do not.
test-others: $(VENV)/.test
	nice $(BIN)/pytest -n 2 $(GROUPED) --ignore tests/browser --ignore tests/hosts

quick: lint $(VENV)/.test
	$(BIN)/pytest -m "not latex" -n auto $(GROUPED) --ignore tests/browser --ignore tests/hosts

test-hosts: .venv-hosts/.test
	.venv-hosts/bin/pytest -n 2 --dist loadfile tests/hosts

test-oldest: .venv-oldest/.test
	.venv-oldest/bin/pytest -n 2 tests/sphinx

lint: $(VENV)/.test $(NUMPY_TYPES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=$(NUMPY_TYPES) nice $(BIN)/mypy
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

$(NUMPY_TYPES): | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(VENV) --target $@ --python-version 3.11 "numpy==2.4.*"

# Without npm the tests of accessibility and of browser versions skip, or fail with CI=true.
$(FROM_NPM):
	-npm install --silent --no-save --no-audit --prefix build axe-core@4 @mdn/browser-compat-data@8
