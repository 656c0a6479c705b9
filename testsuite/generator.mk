# Generated Go programs, compared with and without the plugin.  They are numbered from SEED up.

.PHONY: check-generated

check-generated: COUNT ?= 5000
check-generated: SEED ?= 0
check-generated: suite-plugin
	@$(PYTHON) -m testsuite.generator.check_generated --plugin '$(PLUGIN)' --gccgo '$(GCCGO)' \
		--output '$(BUILD)/generated' --seed '$(SEED)' --count '$(COUNT)' --jobs '$(JOBS)' \
		$(GENERATOR_OPTIONS)
