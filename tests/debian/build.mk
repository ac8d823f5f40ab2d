# `make test-debian12` and `make test-debian13`: the README's commands on a bare system.

.PHONY: test-debian12 test-debian13

test-debian12: SUITE := bookworm
test-debian13: SUITE := trixie
test-debian12 test-debian13: test-%:
	tests/debian/bare.sh $(SUITE) $(BUILD)/$* $(if $(STEPS),'$(STEPS)')
