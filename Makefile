# Everything is installed into .venv and .tools, and nothing outside this folder is changed, with one
# exception: as root, `make test` installs Debian's packages for servers that are not on the PATH.
PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH):$(CURDIR)/.tools/bin

.PHONY: serve play test lint protos check-protos check-compiled bench

serve: $(VENV)/.run  ## Start a node on SQLite
	cardhall serve $(ARGS)

play: $(VENV)/.run  ## Play a match against bots
	cardhall play $(or $(GAME),scarto) $(ARGS)

test: $(VENV)/.dev
	scripts/install-servers
	pytest -n auto $(ARGS)

lint: $(VENV)/.dev check-protos
	ruff check
	ruff format --check
	mypy
	lint-imports

protos: $(VENV)/.dev  ## Renew the code that is generated from the protos
	scripts/generate-protos

check-protos: $(VENV)/.dev
	buf lint protos
	buf format --diff --exit-code protos
	scripts/generate-protos --check

$(VENV)/bin/pip:
	scripts/make-venv $(PYTHON) $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ $(VENV)/.run
