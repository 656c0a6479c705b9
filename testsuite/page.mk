# The test of gccgo-escape report in a browser, which `make check' does without.

.PHONY: check-page

check-page: suite-plugin
	@$(SUITE_SETTINGS) /usr/bin/python3 testsuite/reports/test_page_in_browser.py
