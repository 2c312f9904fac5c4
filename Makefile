PYTHON ?= python3
BIN := .venv/bin
# Installing compiles the translations, so it is done again when they change.
INPUTS := pyproject.toml constraints.txt $(wildcard $(addsuffix /locale/*/*/*.po,* */* */*/*))
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal

.PHONY: demo test test-all test-slow test-postgres lint translations bench screenshots kits

demo: .venv/.run
	$(BIN)/paiju serve --demo --data demo-data $(ARGS)

test: .venv/.test
	$(PYTEST) -m 'not slow' $(ARGS)

test-all: test test-slow test-postgres

test-slow: .venv/.test .venv/.wheels
	$(PYTEST) -m slow $(ARGS)

test-postgres: .venv/.test
	PAIJU_TEST_POSTGRES=1 $(PYTEST) -m database $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tools.translations --check

translations: .venv/.test
	$(BIN)/python -m tools.translations

# The last two take some minutes each. Name fewer with: make bench ARGS="store moving"
bench: .venv/.lint
	for name in $(or $(ARGS),replaying recording swiss standings members rosters ratings store moving load maintenance); do \
	  $(BIN)/python -m benchmarks.$$name || exit; \
	done

screenshots: .venv/.test
	$(BIN)/python -m pytest tests/browser --screenshots build/screenshots
	for name in $$(ls docs/images); do cp build/screenshots/$$name docs/images/; done

kits: .venv/.test
	$(BIN)/python -m tools.kit $(or $(ARGS),all)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Paiju needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: $(INPUTS) | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.test: $(INPUTS) | $(BIN)/pip
	$(INSTALL) '.[test]'
	@touch $@ .venv/.run

.venv/.lint: $(INPUTS) | $(BIN)/pip
	$(INSTALL) '.[test,lint,bench]'
	@touch $@ .venv/.test .venv/.run

# The kits' tests talk to no package index, so their wheels are downloaded first.
.venv/.wheels: pyproject.toml constraints.txt | .venv/.test
	$(BIN)/python -m tools.kit all --download-only --python $$($(BIN)/python -c 'import sys; print("%d.%d" % sys.version_info[:2])')
	@touch $@
