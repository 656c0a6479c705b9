# make survey.  docs/toolchain.md describes the table.

.PHONY: survey

survey: suite-plugin
	@$(SUITE_SETTINGS) scripts/survey $(SURVEY_OPTIONS)
