name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  UV_NO_SYNC: "1"
  PINS: packaging/constraints.txt

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install uv
        run: python -m pip install --constraint "$PINS" uv
      - name: Lint, check types, test and try the wheel
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Install the libraries that the Linux bundle carries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - name: Install the pinned packages
        run: |
          uv venv --allow-existing
          uv pip install --constraints "$PINS" --build-constraints "$PINS" --group dev --group bundle --editable .
      - name: Test and try the wheel
        if: runner.os != 'Linux'
        run: |
          uv run pytest
          uv run python packaging/smoke_wheel.py
      - name: Build and try the bundle
        run: |
          uv run python packaging/build.py
          uv run python packaging/smoke_command.py dist/affray/affray
      # An artifact's own zip would lose links and the programs' permissions.
      - name: Pack the bundle
        run: tar -czf "affray-$RUNNER_OS.tar.gz" -C dist "${{ runner.os == 'macOS' && 'Affray.app' || 'affray' }}"
      - uses: actions/upload-artifact@v4
        with:
          name: affray-${{ runner.os }}
          path: affray-*.tar.gz
