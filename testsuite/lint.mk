# The formatters and linters.  Each has a target of its own, and `make lint' runs them all.

LINTED_FILES = $(sort $(shell find .ci passes plugin scripts testsuite -type f -not -path '*/__pycache__/*'))
# $(call scripts_for,INTERPRETER PATTERN)
scripts_for = $(shell awk 'FNR == 1 && /^.!.*[\/ ]$(1)( |$$)/ { print FILENAME } { nextfile }' $(LINTED_FILES))
SHELL_FILES = $(sort $(filter %.sh,$(LINTED_FILES)) $(call scripts_for,(ba)?sh))
PYTHON_FILES = $(sort $(filter %.py,$(LINTED_FILES)) $(call scripts_for,python3))
TYPED_FILES = $(foreach file,$(PYTHON_FILES),$(if $(filter test_%,$(notdir $(file))),,$(file)))
LINTERS := lint-format lint-go lint-shell lint-python lint-types lint-tidy

.PHONY: lint $(LINTERS)

lint:
	@$(MAKE) --no-print-directory -k -j$(JOBS) --output-sync $(LINTERS)

lint-format:
	@clang-format --dry-run --Werror $(filter %.c %.cc %.h,$(LINTED_FILES))

lint-go:
	@differences=$$(gofmt-$(GCC_MAJOR) -d $(filter %.go,$(LINTED_FILES))) && \
		test -z "$$differences" || { echo "$$differences"; exit 1; }

lint-shell:
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES)

lint-python:
	@flake8 $(PYTHON_FILES)

# Each script without a suffix is a module __main__, so no two can share a run.
lint-types: MYPY = mypy --no-error-summary --cache-dir=$(BUILD)/mypy
lint-types:
	@$(MYPY) $(filter %.py,$(TYPED_FILES))
	@printf '%s\n' $(filter-out %.py,$(TYPED_FILES)) | xargs -n 1 $(MYPY)

lint-tidy: $(addprefix lint-tidy/,$(PASSES_SOURCES) $(PLUGIN_SOURCES))

# $(call tidy,FILE,COMPILER FLAGS): quiet unless there is a finding.
tidy = @findings=$$(clang-tidy --quiet $(1) -- $(filter-out -MMD -MP,$(2)) 2>&1) || \
	{ echo "$$findings"; exit 1; }

lint-tidy/%.c: | $(GENERATED)
	$(call tidy,$*.c,$(PASSES_FLAGS))

lint-tidy/%.cc: | $(GENERATED)
	$(call tidy,$*.cc,$(PLUGIN_FLAGS))
