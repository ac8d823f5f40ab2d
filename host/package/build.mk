# From a new machine to a picture, and from the build to an installed tool.

DEMO = $(BUILD)/rayquilt render sphereflake --emulate microbit-ring:$(JOBS) -o $(BUILD)/sphereflake.png

.PHONY: demo packages

packages:
	@host/package/provide.sh build

demo:
	@host/package/provide.sh demo
	+@$(IN_PARALLEL) $(BUILD)/rayquilt firmware-microbit-ring
	@echo $(DEMO)
	$(DEMO)

PREFIX ?= /usr/local
INSTALLED = $(DESTDIR)$(PREFIX)
BASH_COMPLETION := share/bash-completion/completions/rayquilt
ZSH_COMPLETION ?= share/zsh/site-functions/_rayquilt
DEB_TREE := $(BUILD)/debian/rayquilt

.PHONY: install uninstall deb

# The tool finds its firmware and scenes relative to itself, so the tree may be moved.
install: all
	install -D $(BUILD)/rayquilt "$(INSTALLED)/bin/rayquilt"
	install -D -m 644 -t "$(INSTALLED)/lib/rayquilt/firmware" $(FIRMWARE)/*.*
	find $(FIRMWARE)/ \( -name 'native*.elf' -o -name 'rayquilt-*' \) \
	    -exec install -t "$(INSTALLED)/lib/rayquilt/firmware" {} +
	cp -R $(FIRMWARE)/rp2 "$(INSTALLED)/lib/rayquilt/firmware"
	test ! -d $(BROWSER) || install -D -m 644 -t "$(INSTALLED)/lib/rayquilt/browser" $(BROWSER)/*
	find $(SHARED_FOLDERS) -name __pycache__ -prune -o -type f \
	    -exec install -D -m 644 {} "$(INSTALLED)/share/rayquilt/{}" \;
	$(BUILD)/rayquilt annotations >$(BUILD)/rayquilt.d.lua
	install -D -m 644 $(BUILD)/rayquilt.d.lua "$(INSTALLED)/share/rayquilt/lua/rayquilt.d.lua"
	find README.md docs -type f \
	    -exec install -D -m 644 {} "$(INSTALLED)/share/doc/rayquilt/{}" \;
	install -D -m 644 host/package/rayquilt.1 "$(INSTALLED)/share/man/man1/rayquilt.1"
	install -D -m 644 host/package/completion.bash "$(INSTALLED)/$(BASH_COMPLETION)"
	install -D -m 644 host/package/completion.zsh "$(INSTALLED)/$(ZSH_COMPLETION)"
	@echo "Installed $(INSTALLED)/bin/rayquilt"

uninstall:
	rm -rf "$(INSTALLED)/lib/rayquilt" "$(INSTALLED)/share/rayquilt" \
	    "$(INSTALLED)/share/doc/rayquilt"
	rm -f "$(INSTALLED)/bin/rayquilt" "$(INSTALLED)/share/man/man1/rayquilt.1" \
	    "$(INSTALLED)/$(BASH_COMPLETION)" "$(INSTALLED)/$(ZSH_COMPLETION)"

deb: all
	rm -rf $(DEB_TREE)
	@$(MAKE) --silent --assume-old=all install DESTDIR=$(DEB_TREE) PREFIX=/usr \
	    ZSH_COMPLETION=share/zsh/vendor-completions/_rayquilt
	host/package/deb.sh $(BUILD) $(VERSION)
