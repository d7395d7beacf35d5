PYTHON ?= python3
BIN := .venv/bin
FOLDERS := books catalog cli common generator layouts products puzzles solver web
# Each worker takes half of the tests in order, so neighbours share their catalogs and browsers.
WORKERS := -n 2 --dist worksteal

# Without bytecode, every process that the tests start would compile our sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: booklet serve test test-lowest lint lint-web bench languages docs clean

booklet: .venv/installed
	$(BIN)/tilefolio build

serve: .venv/installed
	@$(BIN)/tilefolio serve

test: .venv/installed-dev
	$(BIN)/pytest -q $(WORKERS)

# The tests, on the lowest version of each package that pyproject.toml allows.
test-lowest: .venv/lowest/installed
	.venv/lowest/bin/pytest -q $(WORKERS) $(ONLY)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.venv/imports $(BIN)/lint-imports

# The front end's checks. Nothing else needs Node.
lint-web: web/node_modules/.package-lock.json
	cd web && npm run lint

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci --no-audit --no-fund

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

languages: .venv/installed
	$(BIN)/python tools/phrases.py

docs: .venv/installed
	$(BIN)/python tools/reference.py

clean:
	rm -rf .venv build dist *.egg-info output/* web/node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Tilefolio needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[cluster,dev]'
	mkdir -p .venv/imports/tilefolio
	for folder in $(FOLDERS); do ln -sfn ../../../$$folder .venv/imports/tilefolio/$$folder; done
	touch $@ .venv/installed

.venv/lowest/installed: pyproject.toml | $(BIN)/python
	$(PYTHON) -m venv --clear $(@D)
	sed -nE '/setuptools/d; s/.*"([^" ]+)>=([0-9.]+)".*/\1==\2/p' pyproject.toml > $(@D)/lowest.txt
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check \
		--requirement $(@D)/lowest.txt --editable '.[cluster,dev]'
	touch $@
