PYTHON ?= python3
# The environments are installed without bytecode, so it must be kept as it is made.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test lint tools browsers reasoner reasoner-file llama2

## Install, prepare the models and start the daemon. ARGS="--port 9000" passes flags on.
run:
	@$(PYTHON) run.py serve $(ARGS)

## Lint, types, and the tests that need no model, browser or torch.
quick: lint
	.venv/bin/pytest --quick --quiet --numprocesses auto --dist worksteal

## Every check and every test. Only .venv-tools has llama-cpp-python, so both runtimes are tested there.
test: lint browsers tools
	.venv-tools/bin/mypy --cache-dir .mypy_cache/with-torch backend tools
	.venv/bin/whosays models pull cross-encoder distilbert deberta-nli deberta-large-nli smollm2-135m
	.venv/bin/pytest --ignore tests/tools --ignore tests/gguf --ignore tests/served
	.venv-tools/bin/pytest tests/tools tests/gguf tests/served

# Without torch its classes and decorators have no types, which mypy's last three flags allow for.
lint: .venv/dev-installed node_modules/installed
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/lint-imports --no-logo
	.venv/bin/mypy backend tools run.py --allow-subclassing-any --allow-untyped-decorators --no-warn-unused-ignores
	npm run --silent lint
	npm run --silent typecheck

## Train and evaluate a reasoner, in the steps of docs/contributing.md. Each step's variable holds its flags.
RUN ?= runs/reasoner
DATA ?= ../shared/data
SEED ?= 0
WRITE ?= --max-tokens 120
LAUNCH ?= .venv-tools/bin/python
reasoner: reasoner-file
	.venv-tools/bin/python -m tools.train.reasoner.evaluate "$(RUN)" --seed $(SEED) --data "$(DATA)" $(EVALUATE)

# Your own claims, in COLLECT, take the place of the derived examples, unless DERIVE is given too.
reasoner-file: tools
ifneq ($(if $(COLLECT),$(DERIVE),always),)
	.venv-tools/bin/python -m tools.train.reasoner.derive "$(RUN)" --seed $(SEED) --data "$(DATA)" $(DERIVE)
endif
ifdef COLLECT
	.venv-tools/bin/python -m tools.train.reasoner.collect "$(RUN)" --seed $(SEED) $(COLLECT)
	.venv-tools/bin/python -m tools.train.reasoner.write "$(RUN)" --seed $(SEED) $(WRITE)
endif
	$(LAUNCH) -m tools.train.reasoner.finetune "$(RUN)" --seed $(SEED) $(FINETUNE)
	.venv-tools/bin/python -m tools.convert.reasoner "$(RUN)" --seed $(SEED) $(CONVERT)

## The paper's Llama-2 on a V100, from a fresh checkout to a GGUF file. After a kill, run it again.
DEVICE ?= cuda
LLAMA2 = --preset llama2-v100 --device $(DEVICE) $(FINETUNE)
llama2: RUN = runs/llama2
llama2: .venv/installed
	.venv/bin/python -m tools.train.reasoner.preflight "$(RUN)" $(LLAMA2)
	$(MAKE) $(if $(filter cuda,$(DEVICE)),.venv-tools/cu126,tools)
	.venv-tools/bin/python -m tools.train.reasoner.preflight "$(RUN)" $(LLAMA2) --with-torch
	$(MAKE) reasoner-file RUN="$(RUN)" FINETUNE="$(LLAMA2)"

# torch's default build has no kernels for the V100. uv knows where the CUDA 12.6 build is published.
.venv-tools/cu126: .venv-tools/installed
	.venv-tools/bin/pip install --quiet uv
	.venv-tools/bin/uv pip install --python .venv-tools/bin/python --torch-backend cu126 torch==2.13.0+cu126
	@touch $@

## The environment of tools/, the only one with torch and llama-cpp-python.
tools: .venv-tools/installed

browsers:
	@sh tests/get-browsers.sh

.venv/installed: pyproject.toml
	$(PYTHON) run.py --version
	@touch $@

.venv/dev-installed: .venv/installed
	.venv/bin/pip install --quiet --editable '.[dev]'
	@touch $@

# The multimodal library is a good part of llama.cpp's build, and whosays does not use it.
.venv-tools/installed: export CMAKE_ARGS ?= -DLLAVA_BUILD=OFF
.venv-tools/installed: .venv/installed
	@echo "Installing the tools. The first time, llama-cpp-python is compiled, which takes several minutes."
	$(PYTHON) -m venv .venv-tools
	.venv-tools/bin/pip install --quiet --no-compile torch==2.13.0
	.venv-tools/bin/pip install --quiet --no-compile --editable '.[tools]'
	@touch $@

node_modules/installed: package.json
	@command -v npm >/dev/null || { echo "The extension's checks need Node.js 20 or later. Install it."; exit 1; }
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
