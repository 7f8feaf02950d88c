PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint bench

serve: .venv/.runtime
	$(BIN)/utterd serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks.machine
	$(BIN)/python -m benchmarks.piper
	$(BIN)/python -m benchmarks.phonon
	$(BIN)/python -m benchmarks.plapre
	$(BIN)/python -m benchmarks.text

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip install --quiet --no-deps chatterbox-tts==0.1.7  # an oracle; its own pins would clash
	touch $@ .venv/.runtime
