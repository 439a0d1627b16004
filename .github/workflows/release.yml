name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, name: linux-x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, name: linux-arm64 }
          - { runner: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, name: macos-x64 }
          - {
              runner: windows-latest,
              target: x86_64-pc-windows-msvc,
              name: windows-x64,
              suffix: .exe,
            }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    env:
      BINARY: dist/battleships${{ matrix.suffix }}
      ASSET: battleships-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.6
      - name: Build
        run: deno task compile --target ${{ matrix.target }} --output "$BINARY"
      - name: Play a game over TCP, and a tournament on worker threads
        run: |
          "$BINARY" --help
          "$BINARY" serve --host 127.0.0.1 --player ai --json &
          server=$!
          "$BINARY" join localhost --player ai:density --wait 60 --json
          wait "$server"
          "$BINARY" tournament ai ai:hunt --games 2
      # A bare file would lose its executable bit, here and in the user's download.
      - name: Pack
        run: |
          cp LICENSE dist
          cd dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$ASSET.zip" battleships.exe LICENSE
          else
            tar -czf "$ASSET.tar.gz" battleships LICENSE
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist/${{ env.ASSET }}.*

  publish:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Publish with checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum battleships-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes battleships-* SHA256SUMS
