# The Picos' runner lies beside the firmware. Its emulator comes from npm, only when asked for.

RP2_RUNNER := $(patsubst boards/emulators/%,$(FIRMWARE)/%,$(wildcard boards/emulators/rp2/*.js*))
RP2_MODULES := $(FIRMWARE)/rp2/modules.ok
NPM_CI := npm ci --ignore-scripts --no-bin-links --no-audit --no-fund --loglevel=error

.PHONY: emulators

firmware-pico firmware-pico2: $(RP2_RUNNER)
test-programs bench-programs: $(RP2_MODULES)

emulators:
	@host/package/provide.sh emulate
	@$(MAKE) --no-print-directory $(RP2_MODULES)

$(RP2_RUNNER): $(FIRMWARE)/%: boards/emulators/%
	install -D -m 644 $< $@

# Of a hundred packages, the runner loads two. The rest would only weigh on `make install`.
$(RP2_MODULES): $(FIRMWARE)/rp2/package.json $(FIRMWARE)/rp2/package-lock.json
	@echo "Installing rp2350js with npm"
	$(NPM_CI) --prefix $(<D) --omit=dev
	find $(<D)/node_modules -mindepth 1 -maxdepth 1 -not -name rp2350js -not -name uf2 \
	    -exec rm -r {} +
	touch $@
