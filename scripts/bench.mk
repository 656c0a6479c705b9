# The benchmarks.  docs/testing.md describes the sections and the settings.

.PHONY: bench bench-allocations bench-chart

bench-allocations: SECTIONS = allocations
bench bench-allocations: suite-plugin
	@$(SUITE_SETTINGS) GC='$(GC)' PYTHONPATH=scripts $(PYTHON) -m scripts.bench \
		--sections $(SECTIONS) \
		--libraries $(LIBRARIES) --builds $(BUILDS) $(if $(ROUNDS),--rounds $(ROUNDS))

CHART ?= $(BUILD)/bench/chart.svg
bench-chart:
	@$(PYTHON) -m scripts.bench.chart '$(BUILD)/bench/results.json' '$(CHART)'
