# From a new machine to a picture, and from the build to an installed tool.

.PHONY: demo packages

packages:
	@host/package/provide.sh build

demo:
	@host/package/provide.sh demo
	@echo "Building the tool and the firmware..."
	+@$(IN_PARALLEL) --silent $(BUILD)/rayquilt firmware-microbit-ring
	$(BUILD)/rayquilt render sphereflake --emulate microbit-ring:$(JOBS) -o $(BUILD)/sphereflake.png
