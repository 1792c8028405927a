name: Toolchains
description: Installs Node.js, and the oldest Rust that Cargo.toml allows. The Makefile installs the rest.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 22
    - shell: sh
      run: |
        rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
        rustup toolchain install "$rust" --profile minimal --component clippy,rustfmt --no-self-update
        rustup default "$rust"
