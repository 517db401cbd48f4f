# `make help` lists the targets. ARGS goes to tabiya: make pdf ARGS="--set paper=a4"

CARGO ?= cargo
TARGET := $(or $(CARGO_TARGET_DIR),target)
TABIYA := $(TARGET)/release/tabiya
REQUIRE := sh scripts/install-requirements.sh

# Templates are left out on purpose: tabiya reads ./templates when it runs, so editing one needs no
# cargo.
SOURCES := build.rs .cargo/config.toml Cargo.toml Cargo.lock scripts/requirements.txt $(wildcard data/*.txt src/templates/*.txt) \
	$(shell find src -type f ! -name '.*' \( -name '*.rs' -o -name '*.toml' \))

# A $ in ARGS is the user's text, not a make variable.
unexport ARGS
USER_ARGS = $(value ARGS)
# tabiya knows from the settings and the text which engine, fonts and language a build needs.
REQUIRE_FOR = groups=$$($(TABIYA) $(1) --requirements $(USER_ARGS)) && { [ -z "$$groups" ] || $(REQUIRE) $$groups; }

.PHONY: pdf tex watch example test test-windows lint verify records bench dist pictures clean help require-tex
.DEFAULT_GOAL := pdf

pdf: require-tex $(TABIYA) ## Build out/fischer-random-chess.pdf
	@$(call REQUIRE_FOR,pdf)
	@$(TABIYA) pdf $(USER_ARGS)

tex: $(TABIYA) ## Write only the LaTeX sources, tables and figures into out/
	@$(TABIYA) generate $(USER_ARGS)

watch: require-tex $(TABIYA) ## Rebuild the PDF whenever a template or tabiya.toml is saved
	@$(call REQUIRE_FOR,pdf --watch)
	@$(TABIYA) pdf --watch $(USER_ARGS)

example: require-tex $(TABIYA) ## Build examples/paper/paper.pdf
	@$(MAKE) --no-print-directory -C examples/paper \
		TABIYA='$(if $(filter /%,$(TABIYA)),,../../)$(TABIYA)'

test: ## Run every test; they include `tabiya verify`
	@$(REQUIRE) rust pdflatex lualatex xelatex fallback cjk language poppler dist test
	$(CARGO) test --locked

test-windows: ## Build for Windows, and run the user tests that need no TeX under Wine
	@$(REQUIRE) rust windows
	@CARGO='$(CARGO)' sh scripts/test-windows.sh $(USER_ARGS)

lint: ## Run rustfmt, clippy and shellcheck
	@$(REQUIRE) rust lint
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/*.sh

verify: $(TABIYA) ## Replay the stored games and recheck their bounds; ARGS=--full reruns the proofs
	@$(TABIYA) verify data $(USER_ARGS)

records: $(TABIYA) ## Search for whatever data/ lacks, and build it in
	@$(TABIYA) records data $(USER_ARGS)
	@$(MAKE) --no-print-directory $(TABIYA)

bench: require-tex ## Measure speed and memory; ARGS names a part, as in docs/benchmarks.md
	$(CARGO) bench --locked --bench speed -- $(USER_ARGS)

dist: ## Pack the program, and the LaTeX for Overleaf, into target/dist/
	@$(REQUIRE) rust pdflatex dist
	@CARGO='$(CARGO)' sh scripts/dist.sh

pictures: $(TABIYA) ## Redraw the pictures in docs/images/
	@$(REQUIRE) pdflatex lualatex fallback language poppler
	@sh scripts/draw-pictures.sh $(TABIYA)

clean: $(if $(wildcard out/*),$(TABIYA)) ## Remove what was generated, but not cargo's target/
	@$(if $(wildcard out/*),$(TABIYA) clean)
	@$(MAKE) --no-print-directory -s -C examples/paper clean

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "  %-13s %s\n", $$1, $$2 }'

require-tex:
	@$(REQUIRE) pdflatex

$(TABIYA): $(SOURCES)
	@$(REQUIRE) rust
	@echo 'Compiling tabiya; the first time takes two or three minutes' >&2
	@$(CARGO) build --quiet --locked --release --target-dir $(TARGET)
	@touch $@
