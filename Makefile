PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --no-build-isolation
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: demo run quick test lint pins messages picture browser oidc-peer old-browsers interop

demo: .venv/.site  ## Start a throwaway sample school.
	$(BIN)/cardinal demo

run: .venv/.site  ## Start a real site.
	$(BIN)/cardinal serve

test: .venv/.tools browser oidc-peer  ## Run the tests. Pass options to pytest with ARGS="...".
	$(PYTEST) $(ARGS)

quick: .venv/.tools  ## About a minute: ruff, and the tests of what all else builds on.
	$(BIN)/ruff check .
	$(PYTEST) -m 'not slow' tests/games $(addprefix tests/classroom/,people learning assignments) $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pins: | $(BIN)/python  ## Renew constraints.txt with the newest versions that pyproject.toml allows.
	$(BIN)/python -m pip install --quiet --upgrade uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--quiet --no-annotate --custom-compile-command 'make pins' --output-file constraints.txt

messages: .venv/.tools  ## Update and compile the catalogs. Needs GNU gettext.
	$(BIN)/python -m tests.catalog

picture: browser  ## Retake the picture in the README.
	$(BIN)/pytest --quiet tests/browser/retake_picture.py

old-browsers: .venv/.tools  ## Play a turn of each game in WebKit and Firefox 102. Not part of CI.
	$(INSTALL) --editable '.[old-browsers]'
	@.ci/get-old-browsers .venv/old-firefox
	PATH="$(CURDIR)/.venv/old-firefox/bin:$$PATH" xvfb-run --auto-servernum \
		$(BIN)/pytest tests/browser/old_browsers.py $(ARGS)

interop: browser .venv/open-edx/.installed  ## LTI's four flows against Open edX's code. Not part of CI.
	$(BIN)/pytest tests/browser/interop.py $(ARGS)

browser: .venv/.tools
	@.ci/get-chromium

oidc-peer: .venv/.tools
	@.ci/get-oidc-peer

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cardinal needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

# Installed first, since pip would fetch the newest to build with, whatever the constraints say.
.venv/.builder: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) hatchling editables
	@touch $@

.venv/.site: .venv/.builder
	$(INSTALL) --editable .
	@touch $@

.venv/.tools: .venv/.builder
	$(INSTALL) --editable '.[dev,connect,postgresql]'
	@touch $@ .venv/.site

.venv/open-edx/.installed: tests/interop/requirements.txt | $(BIN)/python
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $<
	@touch $@
