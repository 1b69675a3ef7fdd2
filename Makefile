PYTHON ?= python3
BIN := .venv/bin

# The tests start Python many times, and each start would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint docs pictures setup

run: setup
	$(BIN)/pbem serve

test: setup
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: setup
	$(BIN)/pytest -q -n auto -m slow

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: setup
	$(BIN)/python -m pbem.service.ops.reference > docs/commands.md

pictures: setup
	$(BIN)/python -m tests.manual.pictures

setup: .venv/.built

.venv/.built: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
