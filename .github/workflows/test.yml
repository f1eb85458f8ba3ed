name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  quick:
    name: The quick checks, on Linux
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run quick

  # The tests of the C product read ELF files, so other systems run those of the crates, and the manual's programs.
  systems:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-15, windows-2025]
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo test --locked --workspace --exclude taquin-tests
      - name: Build the libraries with CMake, and run the manual's programs
        run: |
          cmake -S tests/consumers/manual -B build/manual -DTAQUIN_SOURCE="$GITHUB_WORKSPACE"
          cmake --build build/manual --config Release
          ctest --test-dir build/manual -C Release --output-on-failure --no-tests=error
      - if: runner.os != 'Windows'
        run: make demo install PREFIX="$RUNNER_TEMP/installed"
