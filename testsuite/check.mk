# The test suites.  docs/testing.md describes each target and setting.

PLUGIN ?= $(BUILD)/escape.so
JOBS ?= $(shell nproc)
PYTHON ?= python3
SWEEP ?= full

SUITE_SETTINGS = GCCGO='$(GCCGO)' CC='$(CC)' PLUGIN='$(PLUGIN)' BUILD='$(BUILD)' JOBS='$(JOBS)' \
	TESTS='$(TESTS)' SKIP='$(SKIP)'

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
UNIT_SOURCES := $(sort $(wildcard testsuite/unit/test_*.c))
UNIT_PROGRAMS := $(UNIT_SOURCES:testsuite/%.c=$(BUILD)/%)
UNIT_SHARED_SOURCES := $(PASSES_SOURCES) $(filter-out $(UNIT_SOURCES),$(wildcard testsuite/unit/*.c))
UNIT_SHARED_OBJECTS := $(UNIT_SHARED_SOURCES:%.c=$(BUILD)/sanitized/%.o)
UNIT_SELECTED := $(if $(filter unit */test_*,$(SKIP)),,$(if $(TESTS),$(filter unit% *%,$(TESTS)),all))

.PHONY: check check-flags check-libraries check-go check-scale suite-plugin unit-programs

# Built by a second make so that every core is used even when this one was given no -j.
suite-plugin:
	@$(MAKE) --no-print-directory -s -j$(JOBS) $(PLUGIN)

check: suite-plugin
	@$(if $(UNIT_SELECTED),$(MAKE) --no-print-directory -s -j$(JOBS) unit-programs)
	@$(SUITE_SETTINGS) SWEEP='$(SWEEP)' testsuite/run-dejagnu

check-flags: TESTS ?= keep keep-packages go-command
check-flags: suite-plugin
	@$(SUITE_SETTINGS) SWEEP=flags testsuite/run-dejagnu

check-libraries: suite-plugin
	@$(SUITE_SETTINGS) $(PYTHON) -m testsuite.outside.check_libraries

check-go: suite-plugin
	@$(SUITE_SETTINGS) FLAGS='$(FLAGS)' $(PYTHON) -m testsuite.outside.check_go

check-scale: suite-plugin
	@$(SUITE_SETTINGS) $(PYTHON) -m testsuite.scale.check_scale

unit-programs: $(UNIT_PROGRAMS)

$(UNIT_PROGRAMS): $(BUILD)/unit/%: $(BUILD)/sanitized/testsuite/unit/%.o $(UNIT_SHARED_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(SANITIZERS) $(LDFLAGS) -o $@ $^ -lcmocka -liberty

$(BUILD)/sanitized/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(CC) $(PASSES_FLAGS) $(CPPFLAGS) -O1 -g $(SANITIZERS) -c -o $@ $<

-include $(UNIT_SHARED_OBJECTS:.o=.d) $(UNIT_SOURCES:%.c=$(BUILD)/sanitized/%.d)
