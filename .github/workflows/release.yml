name: Release

on:
  push:
    tags: ["v*"]
  # Started by hand, it makes and tries the packages, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: github.event_name == 'push'
        run: scripts/release/version "$GITHUB_REF_NAME"

  macos:
    needs: version
    runs-on: macos-15
    # Apple may take hours over an account's first notarisation.
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchains
      - run: scripts/release/build
      # Only this step has the secrets, so that no dependency's build script sees them.
      - run: scripts/release/package-macos target/packages
        env:
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - uses: actions/upload-artifact@v4
        with:
          name: packages-macos
          path: target/packages
          if-no-files-found: error
      - run: scripts/try-installed target/universal-apple-darwin/release/bundle/macos/Redline.app/Contents/MacOS

  linux:
    needs: version
    runs-on: ubuntu-24.04
    # Debian 12. A program needs a C library as new as the one that it was built with.
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchains
      - run: scripts/release/build
      - run: scripts/release/package-linux target/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux
          path: target/packages
          if-no-files-found: error
      - run: apt-get install -y --no-install-recommends ./target/packages/*.deb
      - run: scripts/try-installed /usr/bin

  publish:
    if: github.event_name == 'push'
    needs: [macos, linux]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
          path: target/packages
      - run: scripts/release/publish "$GITHUB_REF_NAME" target/packages
        env:
          GH_TOKEN: ${{ github.token }}
