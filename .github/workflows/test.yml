name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The formatter's and the linter's verdicts depend on their versions, so these run on one Debian release.
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: node:22-bookworm
      # ThreadSanitizer needs `setarch -R`, which the default profile forbids.
      options: --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  platforms:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container: node:22-bookworm
    strategy:
      fail-fast: false
      matrix:
        platform: [windows, microsoft, 32-bit, aarch64, big-endian]
    steps:
      - uses: actions/checkout@v4
      - run: scripts/platforms ${{ matrix.platform }}

  macos:
    runs-on: macos-14
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python3 -m pip install jsonschema numpy pytest
      - run: scripts/test

  windows:
    runs-on: windows-2022
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: vcpkg install --triplet x64-windows cmocka getopt pkgconf zlib zstd
      - run: >-
          cmake --preset test -DUNSHADE_BENCH=OFF
          --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build --preset test --config Release --parallel
      - run: ctest --preset test --build-config Release --parallel 4
