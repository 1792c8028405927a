# Keep this within GNU Make 3.81 and POSIX sh, which is what macOS has.

# A Rust that scripts/ensure has just installed is not on PATH yet. Make 3.81 ignores this
# for a command that needs no shell, so cargo is always called through `env`.
export PATH := $(PATH):$(HOME)/.cargo/bin
CARGO := env cargo

.PHONY: run demo build test lint check-macos format

run: build
	@scripts/start

demo: build tests/node_modules
	@scripts/start --demo

build:
	@scripts/ensure rust
	$(CARGO) build --release --locked

test: tests/node_modules
	@scripts/ensure rust git chromium
	$(CARGO) test --workspace --locked
	$(CARGO) build --locked
	cd tests && npm test

lint: node_modules tests/node_modules
	@scripts/ensure rust rust-linters
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	npm run lint

check-macos:
	@scripts/ensure rust rust-linters
	scripts/check-macos

format: node_modules
	$(CARGO) fmt --all
	npx prettier --log-level warn --write .

node_modules: package-lock.json
tests/node_modules: tests/package-lock.json
node_modules tests/node_modules:
	@scripts/ensure node
	cd $(@D) && npm ci
	@touch $@
