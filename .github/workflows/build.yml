# Tests on all three systems, and the downloads for each, tried on their own system. A tag that starts with v
# publishes them, and each push to main publishes the web page.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

# Each release of Clippy brings new lints, so the toolchain moves only by a commit.
env:
  RUST: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test-linux:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile default --no-self-update && rustup default "$RUST"
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  # A program needs the glibc that it was built with, so this is built on the oldest system that it must run on.
  package-linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/dist/queensbot*
          if-no-files-found: error

  smoke-linux:
    needs: package-linux
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: linux
          path: dist
      - run: apt-get update && apt-get install -y --no-install-recommends xvfb xauth ./dist/*.deb
      - name: The package
        run: xvfb-run scripts/smoke-test queensbot
      - run: scripts/play-test queensbot
      - name: The archive
        run: tar -xzf dist/*.tar.gz -C dist && xvfb-run -a scripts/smoke-test dist/*/queensbot

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      # The fixtures are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile default --no-self-update && rustup default "$RUST"
      - uses: Swatinem/rust-cache@v2
      - run: scripts/package
      - if: runner.os == 'Windows'
        name: Try the exe, which must need no Visual C++ runtime
        run: |
          scripts/smoke-test target/dist/queensbot.exe
          scripts/play-test target/dist/queensbot.exe
          if grep -qi vcruntime140 target/dist/queensbot.exe; then exit 1; fi
      - if: runner.os == 'macOS'
        name: Try the bundle, which must be universal
        run: |
          tar -xzf target/dist/*.tar.gz -C "$RUNNER_TEMP"
          lipo "$RUNNER_TEMP"/queensbot-*/queensbot.app/Contents/MacOS/queensbot -verify_arch arm64 x86_64
          codesign --verify "$RUNNER_TEMP"/queensbot-*/queensbot.app
          scripts/smoke-test "$RUNNER_TEMP"/queensbot-*/queensbot
          scripts/play-test "$RUNNER_TEMP"/queensbot-*/queensbot
      - if: runner.os == 'macOS'
        run: brew install tesseract ffmpeg
      - if: runner.os == 'Windows'
        run: choco install --no-progress tesseract ffmpeg
      - name: The tests that need no desktop
        run: cargo clippy --locked --all-targets -- -D warnings && cargo test --locked
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/queensbot*
          if-no-files-found: error

  # Pages must be switched on in the repository's settings, with GitHub Actions as its source.
  web:
    if: github.ref == 'refs/heads/main'
    needs: test-linux
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile default --no-self-update && rustup default "$RUST"
      - uses: Swatinem/rust-cache@v2
      - run: scripts/web build "$RUNNER_TEMP/page"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/page
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test-linux, smoke-linux, windows-and-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" queensbot* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
