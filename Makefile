PYTHON ?= python3
# Processes that run tests. Three suit two cores, as many tests wait for sound to play.
JOBS ?= 3
BIN := .venv/bin
# pip follows your pip.conf. CI puts uv here, which is several times quicker.
INSTALL ?= $(BIN)/pip install --quiet
PYTEST := $(BIN)/pytest --numprocesses $(JOBS) --dist worksteal
PIN := $(BIN)/uv pip compile --quiet --upgrade --no-header --no-annotate --only-binary :all: \
	--python-version 3.11 --python-platform x86_64-manylinux_2_36 --constraints container/limits.in

.PHONY: serve test test-all image-test open-webui-test pins lint bench

serve: .venv/.runtime
	$(BIN)/utterd serve $(ARGS)

test: .venv/.test
	$(PYTEST) --suite light $(ARGS)

test-all: .venv/.dev node_modules/.installed
	$(PYTEST) $(ARGS)

image-test: .venv/.dev
	$(BIN)/pytest tests/container/check_image.py $(ARGS)

# Open WebUI takes several gigabytes, so it has an environment of its own. OPEN_WEBUI may name yours.
OPEN_WEBUI ?= .peers/open-webui/bin/open-webui

open-webui-test: .venv/.dev $(OPEN_WEBUI)
	OPEN_WEBUI=$(abspath $(OPEN_WEBUI)) $(BIN)/pytest tests/http/check_open_webui.py $(ARGS)

.peers/open-webui/bin/open-webui:
	$(PYTHON) -m venv .peers/open-webui
	.peers/open-webui/bin/pip install --quiet open-webui==0.12.4

# Choose anew the versions that the image installs.
pins: | $(BIN)/uv
	$(PIN) container/build.in -o container/build.txt
	$(PIN) pyproject.toml -o container/cpu.txt
	$(PIN) pyproject.toml container/cuda.in --extra fused --no-emit-package onnxruntime -o container/cuda.txt
	for pins in container/aac.txt container/extras/*.txt; do \
		$(PIN) pyproject.toml --extra $$(basename $$pins .txt) --constraints container/cpu.txt \
			| grep -vxFf container/cpu.txt > $$pins; \
	done

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint daemon/utterd/web/page

bench: .venv/.dev
	$(BIN)/python -m benchmarks.machine
	$(BIN)/python -m benchmarks.piper
	$(BIN)/python -m benchmarks.kokoro
	$(BIN)/python -m benchmarks.hibari
	$(BIN)/python -m benchmarks.phonon
	$(BIN)/python -m benchmarks.plapre
	$(BIN)/python -m benchmarks.text
	$(BIN)/python -m benchmarks.lexicon
	$(BIN)/python -m benchmarks.http

# ESLint, and axe for the browser tests.
node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund --ignore-scripts
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet uv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	touch $@ .venv/.runtime

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	$(INSTALL) --no-deps chatterbox-tts==0.1.7  # an oracle; its own pins would clash
	$(INSTALL) --no-deps distillmos==0.9.1 xls-r-sqa==0.1.0  # likewise
	touch $@ .venv/.runtime .venv/.test .venv/.lint
