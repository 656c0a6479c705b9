# The long checks of the toolchain.  docs/toolchain.md describes each target and setting.

MODES ?= plain check
GCC14_TARGETS ?= check

.PHONY: check-libgo check-stdlib-cases check-install check-gcc14

check-libgo: suite-plugin
	@set -f; $(SUITE_SETTINGS) MODES='$(MODES)' GCCGO_ESCAPE_JOBS='$(JOBS)' \
		PYTHONPATH=scripts $(PYTHON) testsuite/toolchain/check_libgo.py $(TESTS)

check-stdlib-cases: suite-plugin
	@$(SUITE_SETTINGS) MODES='$(MODES)' GCCGO_ESCAPE_JOBS='$(JOBS)' \
		testsuite/toolchain/check-stdlib-cases

check-install:
	@$(SUITE_SETTINGS) testsuite/toolchain/check-install

check-gcc14:
	@testsuite/toolchain/check-gcc14 JOBS='$(JOBS)' SWEEP='$(SWEEP)' TESTS='$(TESTS)' SKIP='$(SKIP)' \
		$(GCC14_TARGETS)
