PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest -q
PARALLEL := -n logical --maxprocesses 8 --dist worksteal
# Where the two databases differ most: locks, races, the queue, and lists with much SQL.
ALSO_ON_POSTGRESQL := $(addprefix tests/service/, accounts/test_races.py jobs \
	games/test_actions.py games/test_events.py games/test_watching.py lobby/test_seating.py \
	leagues/test_leagues.py results/test_ratings.py store/test_prepared.py \
	backups privacy moderation maintenance monitoring)

.PHONY: run test test-all release-check postgresql faults fuzz lowest newest installs clients
.PHONY: java-client image bench lint spec catalogues pins

run: .venv/made
	$(BIN)/lamapost serve $(ARGS)

# The browser's tests cannot be collected without Playwright, which this tier does not install.
test: .venv/made-test
	$(PYTEST) $(PARALLEL) -m 'not slow' --ignore tests/end_to_end/browser $(ARGS)

# Four processes even on two cores, because the tests with real servers mostly wait.
test-all: test .venv/made-slow
	$(PYTEST) -n 4 --dist loadfile --no-loadscope-reorder -m slow
	$(PYTEST) $(PARALLEL) -m 'not slow' --database postgresql $(ALSO_ON_POSTGRESQL)

release-check: postgresql faults fuzz lowest newest installs clients java-client image

postgresql: .venv/made-test .venv/made-slow
	$(PYTEST) -n 4 --dist loadfile --no-loadscope-reorder --database postgresql

faults: .venv/made-test
	FAULT_ROUNDS=30 $(PYTEST) -s tests/end_to_end/test_faults.py
	SIMULATED_GAMES=200 STUCK_EXAMPLES=100 $(PYTEST) -n 2 \
		tests/service/games/test_simulation.py tests/service/games/test_never_stuck.py

fuzz: .venv/made-test
	$(BIN)/python -m tests.fuzz $(ARGS)

lowest: .venv/made-test .venv/made-release
	$(PYTEST) tests/release/installed.py -k lowest

newest: .venv/made-test .venv/made-release
	$(PYTEST) tests/release/installed.py -k newest

installs: .venv/made-test .venv/made-release
	$(PYTEST) tests/release/installed.py -k 'wheel or git_url'

clients: .venv/made-test .venv/made-release tests/node/node_modules
	$(PYTEST) -n 2 --dist loadfile -k 'not java_client' \
		$(addprefix tests/release/, generated_calls.py generated_clients.py other_languages.py)

java-client: .venv/made-test .venv/made-release
	$(PYTEST) tests/release/other_languages.py -k java_client

image: .venv/made-test
	$(PYTEST) tests/release/image.py

bench: .venv/made-test
	$(BIN)/python -m tests.benchmarks $(ARGS)

lint: .venv/made-test .venv/made-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

spec: .venv/made
	$(BIN)/python -c 'from lamapost_service.api.spec import as_yaml; text = as_yaml(); open("openapi.yaml", "wb").write(text.encode())'
	$(BIN)/python -c 'from lamapost_service.api.spec import go_config; text = go_config(); open("clients/go.yaml", "wb").write(text.encode())'

catalogues: .venv/made
	$(BIN)/python -m tests.catalogues

# The last NumPy for Python 3.11 has no wheel for 3.15, so there the newest is taken.
pins: .venv/made
	$(BIN)/python -m pip install --quiet --upgrade --upgrade-strategy eager -e '.[test,slow,release,lint]'
	{ head -n 1 constraints.txt; $(BIN)/python -m pip freeze --exclude-editable; } > .venv/pins
	sed '/^numpy==/s/$$/; python_version < "3.15"/' .venv/pins > constraints.txt

tests/node/node_modules: tests/node/package.json
	npm install --prefix tests/node --no-package-lock --no-audit --no-fund
	@touch $@

.venv/made: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("lamapost needs Python 3.11 or later: make PYTHON=python3.11")'
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -e .
	@touch $@

.venv/made-%: .venv/made
	$(INSTALL) -e '.[$*]'
	@touch $@
