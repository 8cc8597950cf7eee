# The tests on real hardware and on the compilers that .ci/run cannot reach.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  unix:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'macOS'
        run: brew install simde cmocka gmp
      - run: tools/test.sh
      - run: tools/demo.sh

  windows:
    strategy:
      fail-fast: false
      matrix:
        toolset: [v143, ClangCL]
        shared: ["OFF", "ON"]
    runs-on: windows-2022
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Configure the same-bits test and the command, fetching SIMDe
        run: >
          cmake -S tests/bits -B build -T ${{ matrix.toolset }}
          -DBUILD_SHARED_LIBS=${{ matrix.shared }} -DSEGCAST_BUILD_TOOLS=ON
          -DSEGCAST_BITS_REQUIRE=sse2
      - run: cmake --build build --config Release --parallel
      - run: ctest --test-dir build --build-config Release --verbose --no-tests=error
      - run: build/Release/segcast.exe backends
