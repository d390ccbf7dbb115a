PYTHON ?= python3
# The multimodal library is a good part of llama.cpp's build, and whosays does not use it.
export CMAKE_ARGS ?= -DLLAVA_BUILD=OFF

.PHONY: run test lint tools browsers reasoner

## Install, prepare the models and start the daemon. ARGS="--port 9000" passes flags on.
run: .venv/installed
	@.venv/bin/whosays serve $(ARGS)

## Every check and every test.
test: lint browsers
	.venv/bin/whosays models pull cross-encoder distilbert deberta-nli deberta-large-nli smollm2-135m
	.venv/bin/pytest --ignore tests/tools
	.venv-tools/bin/pytest tests/tools

lint: .venv/dev-installed tools node_modules/installed
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv-tools/bin/mypy backend tools
	npm run --silent lint
	npm run --silent typecheck

## Train a reasoner, in the five steps of docs/training.md. Each step's variable holds its flags.
RUN ?= runs/reasoner
DATA ?= ../shared/data
SEED ?= 0
COLLECT ?= --claims "$(DATA)/liar.train.jsonl" --id-prefix liar2- --count 300 --max-words 100
WRITE ?= --max-tokens 120
LAUNCH ?= .venv-tools/bin/python
reasoner: tools
	.venv-tools/bin/python -m tools.train.reasoner.collect "$(RUN)" --seed $(SEED) $(COLLECT)
	.venv-tools/bin/python -m tools.train.reasoner.write "$(RUN)" --seed $(SEED) $(WRITE)
	$(LAUNCH) -m tools.train.reasoner.finetune "$(RUN)" --seed $(SEED) $(FINETUNE)
	.venv-tools/bin/python -m tools.convert.reasoner "$(RUN)" --seed $(SEED) $(CONVERT)
	.venv-tools/bin/python -m tools.train.reasoner.evaluate "$(RUN)" --seed $(SEED) --data "$(DATA)" $(EVALUATE)

## The environment of tools/, the only one with torch.
tools: .venv-tools/installed

browsers:
	@sh tests/get-browsers.sh

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"whosays needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@echo "Installing. The first time, llama.cpp is compiled, which takes several minutes."
	.venv/bin/pip install --editable .
	@touch $@

.venv/dev-installed: .venv/installed
	.venv/bin/pip install --quiet --editable '.[dev]'
	@touch $@

# After .venv, so that pip already holds the compiled llama-cpp-python.
.venv-tools/installed: .venv/installed
	$(PYTHON) -m venv .venv-tools
	.venv-tools/bin/pip install --quiet --no-compile torch==2.13.0
	.venv-tools/bin/pip install --quiet --no-compile --editable '.[tools]'
	@touch $@

node_modules/installed: package.json
	@command -v npm >/dev/null || { echo "The extension's checks need Node.js 20 or later. Install it."; exit 1; }
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
