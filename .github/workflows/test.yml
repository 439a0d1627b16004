name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.6
      # Tests that need a tool which the runner lacks are skipped.
      - if: runner.os == 'Linux'
        run: deno task verify
      - if: runner.os != 'Linux'
        run: deno task test:portable
      - run: deno task test:install
