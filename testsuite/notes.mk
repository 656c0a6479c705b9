# The audit of the standard library's esc: notes against the summaries of its bodies.

NOTES_READER := $(BUILD)/notes/print_readings
NOTES_OBJECTS := $(BUILD)/testsuite/notes/print_readings.o $(BUILD)/testsuite/unit/object_reader.o

.PHONY: check-notes

check-notes: suite-plugin
	@$(MAKE) --no-print-directory -s -j$(JOBS) $(NOTES_READER)
	@$(SUITE_SETTINGS) GCCGO_ESCAPE_JOBS='$(JOBS)' PYTHONPATH=scripts \
		$(PYTHON) -m testsuite.notes.check_notes '$(NOTES_READER)'

$(NOTES_READER): $(NOTES_OBJECTS) $(PASSES_SOURCES:%.c=$(BUILD)/%.o)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -o $@ $^ -liberty

$(NOTES_OBJECTS): $(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(CC) $(PASSES_FLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

-include $(NOTES_OBJECTS:.o=.d)
