# Python packages go into .venv, and other tools into .tools, unless Debian's own can be installed.
PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin
export PATH := $(BIN):$(PATH):$(CURDIR)/.tools/bin
# The tests start hundreds of processes, and none should compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve play test test-deploy test-install lint check-protos check-compiled protos release-protos
.PHONY: bench strength cluster faults soak

serve: $(VENV)/.run  ## Start a node on SQLite
	@$(BIN)/cardhall serve $(ARGS)

play: $(VENV)/.run  ## Play a match against bots: make play GAME=rose
	@$(BIN)/cardhall play $(or $(GAME),scarto) $(ARGS)

cluster: $(VENV)/.run  ## HAProxy, two nodes, Redis and Prometheus as plain processes
	@scripts/install-programs redis-server haproxy prometheus
	@$(BIN)/python deploy/cluster.py $(ARGS)

test: $(VENV)/.dev  ## Many tests wait for clocks and processes, so more run at once than there are cores
	scripts/install-programs redis-server openssl curl jq
	$(BIN)/pytest -n 4 --dist worksteal -m 'not (valkey or deploy or install)' $(ARGS)

test-deploy: $(VENV)/.dev  ## Valkey, deploy/ and the JavaScript bot, whose tools come from Debian and conda-forge
	scripts/install-programs redis-server valkey-server haproxy promtool docker-compose kubectl node npm
	$(BIN)/pytest -n auto -m 'valkey or deploy' $(ARGS)

test-install: $(VENV)/.dev  ## Install from a wheel and from git, and play a match on each
	$(BIN)/pytest -m install tests/test_install.py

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

check-compiled: $(VENV)/.dev  ## Build the engines with mypyc, and test the rules on that build
	scripts/check-compiled

protos: $(VENV)/.dev  ## Renew the code that is generated from the protos
	scripts/generate-protos

release-protos: check-protos  ## At a release: make today's protos the ones that must not break
	$(BIN)/buf build protos --exclude-source-info --output protos/released.binpb

bench: $(VENV)/.dev
	scripts/install-programs redis-server
	$(BIN)/python -m benchmarks.engines
	$(BIN)/python -m benchmarks.server
	$(BIN)/python -m benchmarks.thinking
	$(BIN)/python -m benchmarks.tournament

strength: $(VENV)/.dev  ## How the bots do against each other: make strength GAME=rose
	$(BIN)/python benchmarks/strength.py $(GAME)

faults: $(VENV)/.dev  ## Do faults to real nodes and Redis under load, and check what holds
	scripts/install-programs redis-server
	$(BIN)/python -m faults $(ARGS)

soak: $(VENV)/.dev  ## Check that memory stays level over 10,000 matches
	scripts/install-programs redis-server
	$(BIN)/python -m faults.soak $(ARGS)

$(VENV)/bin/pip:
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/install-programs python3-venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/.run
