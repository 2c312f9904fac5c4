PYTHON ?= python3
BIN := .venv/bin
# Installing compiles the translations, so it is done again when they change.
INPUTS := pyproject.toml constraints.txt $(wildcard $(addsuffix /locale/*/*/*.po,* */* */*/*))
PIP := -m pip install --quiet --disable-pip-version-check
INSTALL := $(BIN)/python $(PIP) --constraint constraints.txt --editable
PYTEST := -m pytest -n auto --dist worksteal
LOWEST := .venv/lowest
# Between them, these use every dependency.
SAMPLE := tests/ledger/test_contract.py tests/sheets tests/clubs/accounts tests/clubs/names \
  tests/gameplay/catalogue tests/scoring/ratings/test_method.py tests/tournaments/hall \
  tests/tournaments/test_api.py tests/paiju/test_api.py \
  tests/paiju/access/test_guards.py::test_every_page_sends_the_strict_policy_and_keeps_to_it \
  tests/releases/test_releases.py::test_printed_codes_and_sent_invitations_still_work \
  tests/deploy/test_job_faults.py::test_redis_goes_down_and_comes_back

.PHONY: demo test test-all test-slow test-postgres test-lowest lint translations bench screenshots kits

demo: .venv/.run
	$(BIN)/paiju serve --demo --data demo-data $(ARGS)

test: .venv/.test
	$(BIN)/python $(PYTEST) -m 'not slow' $(ARGS)

test-all: test test-slow test-postgres test-lowest

test-slow: .venv/.test .venv/.wheels
	$(BIN)/python $(PYTEST) -m slow $(ARGS)

test-postgres: .venv/.test
	PAIJU_TEST_POSTGRES=1 $(BIN)/python $(PYTEST) -m database $(ARGS)

test-lowest: .venv/.test .venv/.lowest
	$(LOWEST)/bin/python $(PYTEST) $(SAMPLE) $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tools.translations --check

translations: .venv/.test
	$(BIN)/python -m tools.translations

# The last three take some minutes each. Name fewer with: make bench ARGS="store moving"
bench: .venv/.lint
	for name in $(or $(ARGS),replaying recording swiss standings members rosters ratings hands deciding arena store moving festival load online maintenance); do \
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

# A second environment, with each dependency at the lowest version that pyproject.toml allows.
.venv/.lowest: pyproject.toml constraints.txt tools/lowest_versions.py | .venv/.test
	$(BIN)/python -m venv --clear $(LOWEST)
	$(BIN)/python -m tools.lowest_versions > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/python $(PIP) --no-compile --constraint $(LOWEST)/constraints.txt --editable '.[test]'
	@touch $@

# The kits' tests talk to no package index, so their wheels and Windows' Python are downloaded first.
.venv/.wheels: pyproject.toml constraints.txt tools/kit/windows_python.py | .venv/.test
	$(BIN)/python -m tools.kit all --download-only --python $$($(BIN)/python -c 'import sys; print("%d.%d" % sys.version_info[:2])')
	@touch $@
