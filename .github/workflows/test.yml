name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Debian has the browsers as packages, which `make browsers` installs. Ubuntu has them only as snaps.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=2g
    env:
      PIP_CACHE_DIR: /cache/pip
      WHOSAYS_MODELS: /cache/models
      # pip's cache keeps the compiled llama.cpp, and the next runner may have another processor.
      CMAKE_ARGS: -DLLAVA_BUILD=OFF -DGGML_NATIVE=OFF
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Cache pip's downloads and builds
        uses: actions/cache@v4
        with:
          path: /cache/pip
          key: pip-${{ hashFiles('pyproject.toml', 'Makefile') }}
          restore-keys: pip-
      - name: Cache the prepared models
        uses: actions/cache@v4
        with:
          path: /cache/models
          key: >-
            models-${{ hashFiles('Makefile', 'backend/whosays/models/catalogue.py',
            'backend/whosays/models/encoders/graphs/*', 'backend/whosays/fitted/*.safetensors') }}
          restore-keys: models-
      - run: make test
