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
  test:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchains
      - uses: Swatinem/rust-cache@v2
      - run: make lint
      - run: make test

  bundle:
    runs-on: macos-15
    timeout-minutes: 60
    env:
      APP: target/release/bundle/macos/Redline.app
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchains
      - uses: Swatinem/rust-cache@v2
      - run: make bundle
      - run: codesign --verify --deep --strict "$APP"
      - uses: actions/upload-artifact@v4
        with:
          name: Redline
          path: target/release/bundle/dmg/*.dmg
          if-no-files-found: error
      - name: Start the app, and follow an edit to its verdict
        run: scripts/try-installed "$APP/Contents/MacOS" target/screenshot.png
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshot
          path: target/screenshot.png
