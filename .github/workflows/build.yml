name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Configure
        if: runner.os != 'Windows'
        run: |
          source scripts/needs.sh
          need compiler make cmake pkg-config zlib zstd
          cmake --preset release
      # The libraries are static, so that the program needs no DLL of theirs.
      - name: Configure for MSVC
        if: runner.os == 'Windows'
        run: |
          vcpkg install --triplet x64-windows-static-md getopt zlib zstd
          cmake --preset release -DVCPKG_TARGET_TRIPLET=x64-windows-static-md \
            --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build --preset release --config Release --parallel 4
      - run: cmake --install build/release --config Release --prefix "unshade-$RUNNER_OS"
      - run: '"unshade-$RUNNER_OS/bin/unshade" verify tests/fixtures/examples/skinned.ps.dxil'
      # An artifact loses its files' modes and links, and an archive inside it does not.
      - run: tar -czf "unshade-$RUNNER_OS.tar.gz" "unshade-$RUNNER_OS"
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.os }}
          path: unshade-*.tar.gz

  # One wheel serves every Python from 3.9 on, through the stable ABI.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: pipx run "cibuildwheel==3.*" --output-dir wheelhouse
        env:
          CIBW_BUILD: cp39-*
          CIBW_ARCHS: auto64
          CIBW_TEST_COMMAND: >-
            python -c "import sys, unshade; assert unshade.open(sys.argv[1]).reflect().resources"
            {project}/tests/fixtures/examples/skinned.ps.dxil
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  viewer:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: scripts/viewer
      - run: npm pack --pack-destination ../../build/viewer
        working-directory: bindings/js
      - uses: actions/upload-artifact@v4
        with:
          name: viewer-and-npm-package
          path: |
            build/viewer/unshade.html
            build/viewer/unshade-*.tgz
