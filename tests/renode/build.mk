# `make test-renode` runs two boards on models that others wrote. Renode is a gigabyte, so `make
# test` does without it. Unless RENODE is a command that starts one, it comes from conda-forge.

CONDA_RENODE := $(abspath $(BUILD)/renode)

.PHONY: test-renode

$(CONDA_RENODE)/bin/renode:
	@command -v micromamba >/dev/null || \
	    { echo "Install micromamba, or name a Renode: make test-renode RENODE=renode" >&2; false; }
	micromamba create --yes --quiet --prefix $(CONDA_RENODE) --override-channels \
	    --channel conda-forge renode-cli=1.16

test-renode: $(BUILD)/rayquilt firmware-native firmware-microbit-v2 firmware-bluepill \
    $(if $(RENODE),,$(CONDA_RENODE)/bin/renode)
	RAYQUILT_BUILD=$(BUILD) RENODE="$(or $(RENODE),micromamba run --prefix $(CONDA_RENODE) renode)" \
	    $(PYTHON) -m pytest -q tests/renode/check_boards.py
