# make install and make uninstall.  docs/toolchain.md lists the files and the settings.

prefix ?= /usr/local
exec_prefix ?= $(prefix)
bindir ?= $(exec_prefix)/bin
libdir ?= $(exec_prefix)/lib
datarootdir ?= $(prefix)/share
datadir ?= $(datarootdir)
mandir ?= $(datarootdir)/man
docdir ?= $(datarootdir)/doc/gccgo-escape
INSTALL ?= install
INSTALL_PROGRAM ?= $(INSTALL)
INSTALL_DATA ?= $(INSTALL) -m 644
SYSTEM_LINKS ?= yes

installed_plugin = $(libdir)/gccgo-escape/$(GCC_MAJOR)/escape.so
installed_scripts = $(datadir)/gccgo-escape
installed_specs = $(installed_scripts)/gccgo_escape/escape.specs
installed_documents = $(wildcard README.md docs/*.md docs/*.png)

# Runs COMMAND TARGET LINK for each link by which a short name is found, whatever the prefix:
# -fplugin=escape, -fplugin=escape.so (which only the dynamic loader resolves) and -specs=escape.specs.
for_system_links = $(if $(filter yes,$(SYSTEM_LINKS)), \
	$(1) "$(installed_plugin)" "$(PLUGIN_DIRECTORY)/escape.so" && \
	$(1) "$(installed_plugin)" "/usr/lib/$(shell $(GCCGO) -print-multiarch)/escape.so" && \
	$(1) "$(installed_specs)" "$(dir $(PLUGIN_DIRECTORY))escape.specs",true)

.PHONY: install uninstall

install: $(PLUGIN)
	$(INSTALL_DATA) -D "$(PLUGIN)" "$(DESTDIR)$(installed_plugin)"
	$(INSTALL_PROGRAM) -D -t "$(DESTDIR)$(installed_scripts)" scripts/gccgo-escape
	cd scripts && find gccgo_escape -type f -not -path '*/__pycache__/*' \
		-exec $(INSTALL_DATA) -D {} "$(DESTDIR)$(installed_scripts)/{}" ';'
	printf '%s\n' "$$(command -v $(GCCGO))" "$(installed_plugin)" | \
		$(INSTALL_DATA) /dev/stdin "$(DESTDIR)$(installed_scripts)/gccgo_escape/installation"
	mkdir -p "$(DESTDIR)$(bindir)"
	ln -sfrT "$(DESTDIR)$(installed_scripts)/gccgo-escape" "$(DESTDIR)$(bindir)/gccgo-escape"
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(mandir)/man1" docs/gccgo-escape.1
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(docdir)" $(installed_documents)
	@link() { mkdir -p "$$(dirname "$(DESTDIR)$$2")" && ln -sfvT "$$1" "$(DESTDIR)$$2"; }; \
	$(call for_system_links,link) || { echo "escape: the links for -fplugin=escape need root;" \
		"SYSTEM_LINKS=no installs without them" >&2; exit 1; }

# A link that another installation has taken over is left alone.
uninstall:
	@remove() { [ "$$(readlink "$(DESTDIR)$$2")" != "$$1" ] || rm -v "$(DESTDIR)$$2"; }; \
	$(call for_system_links,remove)
	rm -f "$(DESTDIR)$(bindir)/gccgo-escape" "$(DESTDIR)$(mandir)/man1/gccgo-escape.1"
	rm -rf "$(DESTDIR)$(libdir)/gccgo-escape/$(GCC_MAJOR)" "$(DESTDIR)$(installed_scripts)"
	rm -f $(foreach file,$(notdir $(installed_documents)),"$(DESTDIR)$(docdir)/$(file)")
	@for folder in "$(DESTDIR)$(libdir)/gccgo-escape" "$(DESTDIR)$(docdir)"; do \
		[ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; \
	done
