# Python packages go into .venv, and other tools into .tools, unless Debian's own can be installed.
PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin
PIP_INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
export PATH := $(BIN):$(PATH):$(CURDIR)/.tools/bin
# The tests start hundreds of processes, and none should compile the project again.
unexport PYTHONDONTWRITEBYTECODE
WEB := clients/web
SDK := clients/typescript
NODE_MODULES := clients/node_modules
RELEASE := f76cd43df102f03167a3da3d7b1a19b6aac80608
RELEASED := .tools/release-$(RELEASE)
TEST_PROGRAMS := redis-server postgres openssl curl jq
DEPLOY_PROGRAMS := redis-server valkey-server haproxy promtool docker-compose kubectl node npm gcc

.PHONY: serve play test test-long test-deploy test-install test-upgrade lint check-protos check-compiled protos release-protos
.PHONY: bytecode test-programs deploy-programs bench open-spiel strength cluster faults hostile soak soak-archive
.PHONY: web words lint-web test-web test-browsers screenshots browser

serve: $(VENV)/.run  ## Start a node on SQLite
	@$(BIN)/cardhall serve $(ARGS)

play: $(VENV)/.run  ## Play a match against bots: make play GAME=rose
	@$(BIN)/cardhall play $(or $(GAME),scarto) $(ARGS)

cluster: $(VENV)/.run  ## HAProxy, two nodes, Redis and Prometheus as plain processes
	@scripts/install-programs redis-server haproxy prometheus
	@$(BIN)/python deploy/cluster.py $(ARGS)

test: $(VENV)/.dev test-programs  ## Many tests wait for clocks and processes, so more run at once than there are cores
	$(BIN)/pytest -n 6 --dist worksteal -m 'not (valkey or deploy or install$(if $(LONG_TESTS),, or long))' $(ARGS)

test-long:  ## The same and the browser table, with the long tests and every seeded repeat
	LONG_TESTS=1 $(MAKE) test check-compiled test-install test-web test-browsers

test-deploy: $(VENV)/.dev deploy-programs $(SDK)/dist  ## Valkey, deploy/, the TypeScript SDK, and the bots in JavaScript and C
	$(BIN)/pytest -n 3 --dist loadfile -m 'valkey or deploy' $(ARGS)

test-install: $(VENV)/.dev  ## Install from a wheel, and play a match on it; test-long installs from git too
	$(BIN)/pytest -m 'install$(if $(LONG_TESTS),, and not long)' tests/test_install.py

test-upgrade: $(VENV)/.dev $(RELEASED)/venv/bin/cardhall  ## Replace nodes of the release one by one, under load
	scripts/install-programs redis-server
	$(BIN)/python -m faults --upgrade-from $(RELEASED)/venv/bin/cardhall --moves 30000 $(ARGS)

test-web: lint-web browser  ## The browser table in Chromium, against real nodes
	cd $(WEB) && npx playwright test --project tests $(WEB_ARGS)

test-browsers: lint-web browser  ## The browser table's main flows in Firefox, and on two nodes with Redis
	scripts/install-programs firefox redis-server
	cd $(WEB) && npx playwright test --project firefox --project two-nodes $(WEB_ARGS)

screenshots: web browser  ## Every game at a phone's and a desk's size, into clients/web/screenshots
	cd $(WEB) && npx playwright test --project screenshots $(WEB_ARGS)

web: $(SDK)/dist  ## Renew the browser table's built files, after a change to it or to the protos
	scripts/build-web

words: $(VENV)/.run $(NODE_MODULES)/.installed  ## Add new texts to the translations, for someone to fill in
	node $(WEB)/tools/update-catalogues.js
	$(BIN)/python scripts/update-translations

lint-web: $(NODE_MODULES)/.linted
	scripts/build-web --check

lint: $(VENV)/.dev check-protos
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check-protos: $(VENV)/.dev
	$(BIN)/buf lint protos
	$(BIN)/buf format --diff --exit-code protos
	$(BIN)/buf breaking protos --against protos/released.binpb
	scripts/generate-protos --check

check-compiled: $(VENV)/.dev  ## Build the compiled wheel, and test it; with other tests: ARGS=tests/server
	scripts/install-programs redis-server gcc
	scripts/check-compiled $(ARGS)

protos: $(VENV)/.dev  ## Renew the code that is generated from the protos
	scripts/generate-protos

release-protos: check-protos  ## At a release: make today's protos the ones that must not break
	$(BIN)/buf build protos --exclude-source-info --output protos/released.binpb

bench: $(VENV)/.dev  ## Measure cardhall beside its peers; some parts only: make bench ARGS="peers engines"
	scripts/install-programs redis-server postgres node npm gcc
	$(BIN)/python -m benchmarks $(ARGS)

open-spiel: $(VENV)/.dev  ## Play five example games beside OpenSpiel's, and compare the legal moves and the scores
	$(BIN)/python -m benchmarks.spiel $(ARGS)

strength: $(VENV)/.dev  ## How strong the bots are, in 50 minutes; some rows only: make strength ARGS="--game rose"
	scripts/install-programs gcc
	$(BIN)/python -m benchmarks.strength --release $(RELEASE) $(addprefix --game ,$(GAME)) $(ARGS)

faults: $(VENV)/.dev  ## Do faults to real nodes and Redis under load, and check what holds
	scripts/install-programs redis-server postgres
	$(BIN)/python -m faults $(ARGS)

hostile: $(VENV)/.dev  ## Measure how a player fares while one guest does their worst
	scripts/install-programs redis-server
	$(BIN)/python -m faults.hostile $(ARGS)

soak: $(VENV)/.dev  ## Check that memory stays level over 10,000 matches
	scripts/install-programs redis-server
	$(BIN)/python -m faults.soak $(ARGS)

soak-archive: $(VENV)/.dev  ## Check that 20,000 matches leave Redis for the archive
	scripts/install-programs redis-server postgres
	$(BIN)/python -m faults.archive_soak $(ARGS)

# Once, or each of the tests' workers would compile the same modules at the same time.
bytecode: $(VENV)/.dev
	$(BIN)/pytest --collect-only -qqq

test-programs:
	scripts/install-programs $(TEST_PROGRAMS)

deploy-programs:
	scripts/install-programs $(DEPLOY_PROGRAMS)

browser:
	scripts/install-programs chromium redis-server

$(NODE_MODULES)/.installed: clients/package-lock.json
	scripts/install-programs node npm
	cd clients && npm ci --loglevel error
	@touch $@

$(SDK)/dist: $(wildcard protos/cardhall/v1/*.proto $(SDK)/src/*.ts) $(NODE_MODULES)/.installed
	cd $(SDK) && npm run --silent build
	@touch $@

$(NODE_MODULES)/.linted: $(SDK)/dist $(shell find $(WEB)/src $(WEB)/tests $(WEB)/tools $(WEB)/*.* clients/*.* -type f)
	cd clients && npm run --silent lint
	@touch $@

$(RELEASED)/venv/bin/cardhall: | $(VENV)/.dev
	mkdir -p $(RELEASED) && git archive $(RELEASE) | tar -x -C $(RELEASED)
	$(PYTHON) -m venv $(RELEASED)/venv
	cd $(RELEASED) && venv/bin/pip install --quiet --disable-pip-version-check --constraint constraints.txt .

$(VENV)/bin/pip:
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/install-programs python3-venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(PIP_INSTALL) --editable .
	@touch $@

# uv takes a tenth of pip's time, but does not read pip's settings, such as a private index.
$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(PIP_INSTALL) uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[dev]' || \
		$(PIP_INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.run
