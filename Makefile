# Each target first sets up what it needs in .venv, with uv if it is installed and else with pip.
PYTHON ?= python3
BIN := .venv/bin
# A folder's time changes when it gains a file, which the editable install must then link.
FOLDERS := $(shell find app core cypher dashboard examples graph ingest model -type d ! -name __pycache__)
UV := $(shell command -v uv)
INSTALL := $(if $(UV),uv pip install --python $(BIN)/python,$(BIN)/python -m pip install)
# uv reads this setting from pyproject.toml, and fails if it is given twice.
STRICT := $(if $(UV),,--config-settings editable_mode=strict)

# Many images set this. The tests start hundreds of programs, and each would compile every library.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint try-install neo4j

demo: .venv/product
	$(BIN)/crossfoot demo $(ARGS)

test: .venv/tools neo4j
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

try-install:
	.ci/try-install

# Downloaded beforehand, so that the tests talk only to servers that they start.
neo4j: .venv/product
	$(BIN)/python -c "from crossfoot.output import terminal; \
	from crossfoot.graph.server.jars import neo4j_library; neo4j_library(terminal)"

.venv/ready:
	@$(PYTHON) -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and \
	'crossfoot needs Python 3.11 to 3.14: name one, as in make PYTHON=python3.12')"
ifeq ($(UV),)
	$(PYTHON) -m venv .venv
	$(INSTALL) --quiet "pip>=25.1"
else
	uv venv --allow-existing --python $(PYTHON) .venv
endif
	@touch $@

.venv/product: .venv/ready pyproject.toml $(FOLDERS)
	$(INSTALL) --quiet $(STRICT) --editable .
	@touch $@

.venv/tools: .venv/product
	$(INSTALL) --quiet $(STRICT) --editable '.[train]' --group dev
	@touch $@
