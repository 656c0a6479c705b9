# Builds $(BUILD)/escape.so for the compiler named by GCCGO.

VERSION := 0.2.0
GCCGO ?= gccgo-12
BUILD ?= build

# A plugin must be built against the headers of the very compiler that loads it.
GCC_MAJOR := $(shell $(GCCGO) -dumpversion 2>/dev/null | cut -d. -f1)
PLUGIN_DIRECTORY := $(shell $(GCCGO) -print-file-name=plugin 2>/dev/null)
ifeq ($(origin CC),default)
CC := gcc-$(GCC_MAJOR)
endif
ifeq ($(origin CXX),default)
CXX := g++-$(GCC_MAJOR)
endif

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Werror
COMMON_FLAGS := $(WARNINGS) -I. -I$(BUILD) -isystem $(BUILD)/include \
	-fPIC -fvisibility=hidden -ffile-prefix-map=$(CURDIR)=. \
	-DESCAPE_VERSION='"$(VERSION)"' -MMD -MP
PASSES_FLAGS := -std=c11 -D_GNU_SOURCE $(COMMON_FLAGS)
PLUGIN_FLAGS := -std=gnu++14 -fno-rtti -fno-exceptions -fno-threadsafe-statics $(COMMON_FLAGS) \
	-isystem $(PLUGIN_DIRECTORY)/include

PASSES_SOURCES := $(sort $(wildcard passes/*.c))
PLUGIN_SOURCES := $(sort $(wildcard plugin/*.cc))
OBJECTS := $(PASSES_SOURCES:%.c=$(BUILD)/%.o) $(PLUGIN_SOURCES:%.cc=$(BUILD)/%.o)
GENERATED := $(BUILD)/models.inc $(BUILD)/support.inc $(BUILD)/include/libiberty

.PHONY: all clean prerequisites
.DELETE_ON_ERROR:

all: $(BUILD)/escape.so

$(BUILD)/escape.so: $(OBJECTS)
	$(CC) -shared $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/passes/%.o: passes/%.c | prerequisites $(GENERATED)
	@mkdir -p $(@D)
	$(CC) $(PASSES_FLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/plugin/%.o: plugin/%.cc | prerequisites $(GENERATED)
	@mkdir -p $(@D)
	$(CXX) $(PLUGIN_FLAGS) $(CPPFLAGS) $(CXXFLAGS) -c -o $@ $<

# The compiler exports libiberty to its plugins, and ships its headers with theirs.
$(BUILD)/include/libiberty: | prerequisites
	@mkdir -p $(@D)
	ln -sfn $(PLUGIN_DIRECTORY)/include $@

$(BUILD)/models.inc: $(sort $(wildcard passes/models/*.flow)) scripts/embed-text
	@mkdir -p $(@D)
	cat $(filter %.flow,$^) | scripts/embed-text >$@

$(BUILD)/support.inc: $(wildcard plugin/support/*) scripts/embed-support scripts/embed-text | prerequisites
	@mkdir -p $(@D)
	scripts/embed-support '$(CC)' $(GCC_MAJOR) >$@

# $(call need,TEST,DEBIAN PACKAGE)
need = @{ $(1); } >/dev/null 2>&1 || { echo "escape: install the Debian package $(2)" >&2; exit 1; }

prerequisites:
	$(call need,command -v $(firstword $(GCCGO)),$(notdir $(firstword $(GCCGO))))
	$(call need,test -f $(PLUGIN_DIRECTORY)/include/gcc-plugin.h,gcc-$(GCC_MAJOR)-plugin-dev)
	$(call need,command -v $(firstword $(CXX)),g++-$(GCC_MAJOR))
	$(call need,echo '#include <gmp.h>' | $(CC) $(CPPFLAGS) -E -,libgmp-dev)

clean:
	rm -rf $(BUILD)

-include $(wildcard testsuite/*.mk scripts/*.mk)
-include $(OBJECTS:.o=.d)
