name: macOS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-bundle:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: make lint
      - run: make test
      - run: make bundle
      - name: Check that the app holds all three programs, and is signed
        working-directory: target/release/bundle/macos
        run: |
          for program in redline-app redline redline-mcp; do
            "Redline.app/Contents/MacOS/$program" --version
          done
          codesign --verify --deep --strict Redline.app
      - uses: actions/upload-artifact@v4
        with:
          name: Redline
          path: target/release/bundle/dmg/*.dmg
          if-no-files-found: error
