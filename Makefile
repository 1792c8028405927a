# Keep this within GNU Make 3.81 and POSIX sh, which is what macOS has.

# A Rust that scripts/ensure has just installed is not on PATH yet. Make 3.81 ignores this
# for a command that needs no shell, so cargo is always called through `env`.
export PATH := $(PATH):$(HOME)/.cargo/bin
CARGO := env cargo
# Otherwise the C parts need the macOS that builds them. tauri.conf.json names the same version.
export MACOSX_DEPLOYMENT_TARGET := 13.3

# With no display, only the programs that need no WebKit are built and run.
HAS_DISPLAY := $(filter Darwin,$(shell uname))$(DISPLAY)$(WAYLAND_DISPLAY)
PROGRAMS := $(if $(HAS_DISPLAY),quick,quick-headless)
IS_LINUX := $(filter Linux,$(shell uname))
NODE_TEST := node --test --test-concurrency=2 --test-timeout=900000 --test-reporter=spec
MODE := $(if $(HAS_DISPLAY),app,serve)

.PHONY: run demo quick quick-headless build build-headless bundle test test-slow test-agents corpus bench fuzz lint style clippy check-macos check-workflow format assets icons screenshots

run: $(PROGRAMS)
	@scripts/start $(MODE)

demo: $(PROGRAMS) tests/node_modules
	@scripts/start $(MODE) --demo

# macOS shows notifications in the name of a bundle.
quick: ui/dist $(if $(IS_LINUX),,node_modules)
	@scripts/ensure rust webkit
	$(CARGO) build --profile quick --workspace --locked
	$(if $(IS_LINUX),,scripts/bundle --quick)

quick-headless:
	@scripts/ensure rust
	$(CARGO) build --profile quick --locked

build: ui/dist
	@scripts/ensure rust webkit
	$(CARGO) build --release --workspace --locked

build-headless:
	@scripts/ensure rust
	$(CARGO) build --release --locked

bundle: build node_modules
	scripts/bundle

# With all targets, the programs share the tests' dependencies instead of compiling them again.
test: node_modules page/node_modules tests/node_modules tests/corpus/apps/vite/node_modules ui/dist
	@scripts/ensure rust webkit git chromium desktop ps python strace curl openssl
	$(CARGO) build --workspace --all-targets --locked
	$(CARGO) test --workspace --all-targets --locked --config 'target."cfg(unix)".runner="scripts/time-limit"'
	cd page && npm test
	cd ui && npm test
	cd tests && $(NODE_TEST) e2e/*.test.js corpus/quick.test.js $(if $(IS_LINUX),app/*.test.js)
	$(if $(IS_LINUX),cd tests && $(NODE_TEST) bundle/*.test.js)

# A new app of each other framework, and `cargo install` of the last commit.
test-slow: tests/node_modules ui/dist
	@scripts/ensure rust webkit git chromium curl
	$(CARGO) build --workspace --all-targets --locked
	cd tests && npm run test:slow

# The real coding agents from npm, with a scripted model and no network.
test-agents: tests/agents/node_modules
	@scripts/ensure rust git ps tmux ip
	$(CARGO) build --locked
	tests/agents/run

# Right and wrong changes in two apps, each compared with a fresh load of the page.
corpus: tests/node_modules tests/corpus/apps/vite/node_modules tests/corpus/apps/next/node_modules
	@scripts/ensure rust git chromium
	$(CARGO) build --locked
	node tests/corpus/run.js $(CASES)

bench: build-headless tests/node_modules
	@scripts/ensure node python git chromium
	node tests/bench/run.js $(PARTS)

FUZZ_SECONDS := 600
fuzz:
	@scripts/ensure rust
	scripts/fuzz $(FUZZ_SECONDS)

lint: style clippy

style: node_modules page/node_modules tests/node_modules ui/dist
	@scripts/ensure rust rust-linters
	$(CARGO) fmt --all --check
	npm run lint

clippy: ui/dist
	@scripts/ensure rust rust-linters webkit
	$(CARGO) clippy --workspace --all-targets --features redline-fuzz/targets --locked -- -D warnings

check-macos: ui/dist
	@scripts/ensure rust rust-linters
	scripts/check-macos

check-workflow:
	scripts/check-workflow

format: node_modules
	$(CARGO) fmt --all
	npx prettier --log-level warn --write .

assets: page/node_modules
	cd page && npm run build

icons: node_modules
	scripts/icons

screenshots: tests/node_modules ui/dist
	@scripts/ensure rust webkit git chromium desktop
	$(CARGO) build --workspace --all-targets --locked
	cd tests && npm run screenshots

ui/dist: ui/package-lock.json ui/index.html ui/vite.config.ts $(shell find ui/src) | ui/node_modules
	cd ui && npm run build
	@touch $@

PACKAGES := page tests tests/corpus/apps/next tests/corpus/apps/vite ui
node_modules: package-lock.json
$(addsuffix /node_modules,$(PACKAGES)): %/node_modules: %/package-lock.json
node_modules $(addsuffix /node_modules,$(PACKAGES)):
	@scripts/ensure node
	cd $(@D) && npm ci
	@touch $@

# The versions are exact. There is no lock file, because `npm ci` refuses one that lacks any of OpenCode's platform packages.
tests/agents/node_modules: tests/agents/package.json
	@scripts/ensure node
	cd $(@D) && npm install --no-package-lock
	@touch $@
