# `make demo' builds one program with and without the plugin, and compares the two.

.PHONY: demo

demo: suite-plugin
	@$(SUITE_SETTINGS) scripts/demo/run
