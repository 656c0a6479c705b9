# Deliberate faults, put one at a time into a private copy of the sources, which the tests must catch.

.PHONY: check-faults

check-faults: COUNT ?= 80
check-faults:
	@$(SUITE_SETTINGS) COUNT='$(COUNT)' $(PYTHON) -m testsuite.faults.check_faults
