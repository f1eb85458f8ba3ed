name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # The runner's image has Rust, Python, Node, and Android's NDK in ANDROID_NDK_HOME.
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install the targets and their binutils
        run: |
          sudo apt-get update
          sudo apt-get install -y binutils-aarch64-linux-gnu binutils-arm-none-eabi binutils-riscv64-unknown-elf
          rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin \
            aarch64-linux-android wasm32-unknown-unknown thumbv6m-none-eabi thumbv7m-none-eabi thumbv7em-none-eabihf \
            riscv32imc-unknown-none-elf riscv32imafc-unknown-none-elf
      - name: Install Espressif's Rust, for Xtensa
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          cargo install --locked espup
          espup install --targets esp32,esp32s2,esp32s3 --export-file "$RUNNER_TEMP/esp.sh"
      - name: Build every part
        run: |
          # shellcheck source=/dev/null
          . "$RUNNER_TEMP/esp.sh"
          make dist DIST=all
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build/dist

  try:
    name: Try ${{ matrix.target }}
    needs: build
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: macos-15, target: aarch64-apple-darwin }
          - { system: windows-2025, target: x86_64-pc-windows-gnu }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Run the command, the manual's programs and the wheel
        run: |
          cmake -E tar xf dist/taquin-*-"$TARGET".*
          mv taquin-*-"$TARGET" release
          release/bin/taquin solve 867254301
          cmake -S tests/consumers/manual -B build/manual -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/release"
          cmake --build build/manual --config Release
          ctest --test-dir build/manual -C Release --output-on-failure --no-tests=error
          python -m pip install --no-index --only-binary :all: --find-links dist taquin
          python -c 'import taquin; assert taquin.solve("867254301").length == 31'

  publish:
    needs: [test, try]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Attach the files to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md lists the changes." dist/*
