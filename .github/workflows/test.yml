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
      # The runner has Chrome and Firefox already. Ubuntu's own packages of those are snaps.
      - name: Install the tools that the tests use
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            apparmor bubblewrap default-jdk fish fonts-dejavu-core g++ git parallel procps \
            python3 python3-tk tmux xvfb
          # A test that needs one of these must fail here rather than skip.
          echo REQUIRE_TOOLS=1 >> "$GITHUB_ENV"
      # Ubuntu allows user namespaces only to programs whose AppArmor profile says so.
      - name: Allow bubblewrap
        if: runner.os == 'Linux'
        run: |
          sudo tee /etc/apparmor.d/bwrap <<'PROFILE'
          abi <abi/4.0>,
          profile bwrap /usr/bin/bwrap flags=(unconfined) {
            userns,
          }
          PROFILE
          sudo apparmor_parser --replace /etc/apparmor.d/bwrap
          bwrap --unshare-all --ro-bind / / true
      - if: runner.os == 'Linux'
        run: deno task verify
      # Elsewhere, tests that need a tool which the runner lacks are skipped.
      - if: runner.os != 'Linux'
        run: deno task test:portable
      - run: deno task test:install
