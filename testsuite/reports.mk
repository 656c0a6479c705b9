# The long check of the reports.  docs/reports.md describes it.

GC_1_19 ?= /usr/lib/go-1.19/bin/go

.PHONY: check-verdicts

check-verdicts: suite-plugin
	@$(SUITE_SETTINGS) GC_1_19='$(GC_1_19)' SHOW='$(SHOW)' PYTHONPATH=scripts \
		$(PYTHON) -m testsuite.reports.check_verdicts
