# `make lint` and `make format`, on everything or on the files and folders in FILES.
# A stamp records each file that passed, so that only changes are checked again.

FILES ?= $(wildcard core firmware boards host tests docs .ci)
LINTED := $(shell find $(FILES:%/=%) -type f -not -path '*/__pycache__/*')
LINTED_C := $(filter %.c %.cc %.h,$(LINTED))
LINTED_PYTHON := $(filter %.py,$(LINTED))
LINTED_OTHER := $(filter %.sh %.bash %.js .ci/run,$(LINTED))
TYPED_PYTHON := $(filter-out tests/%,$(LINTED_PYTHON))
TYPED_SCRIPTS := $(sort $(dir $(filter %.js,$(LINTED))))

# How clang-tidy is to read a file. Set it on a stamp for code that is not the host's.
TIDY_FLAGS = $(HOST_FLAGS)

.PHONY: lint lint-files lint-python lint-scripts lint-layers format

lint:
	@host/package/provide.sh lint
	+@$(IN_PARALLEL) --keep-going lint-files
	@echo "Lint found nothing in $(words $(LINTED_C) $(LINTED_PYTHON) $(LINTED_OTHER)) files."

lint-files: $(patsubst %,$(BUILD)/lint/%.ok,$(LINTED_C) $(LINTED_OTHER)) lint-python lint-scripts \
    lint-layers

lint-layers:
	@$(PYTHON) -B tests/layers/layers.py core firmware host

# In one go, since these take longer to start than to check a file.
lint-python:
	@$(if $(LINTED_PYTHON),$(PYTHON) -m flake8 --jobs=1 $(LINTED_PYTHON),:)
	@$(if $(TYPED_PYTHON),mypy --strict --no-error-summary --cache-dir=$(BUILD)/lint/mypy \
	    $(TYPED_PYTHON),:)

# Each folder of JavaScript has a tsconfig.json.
lint-scripts:
	@$(foreach folder,$(TYPED_SCRIPTS),tsc --project $(folder) &&) :

format:
	clang-format -i $(LINTED_C)

STAMP = mkdir -p $(@D) && touch $@

# Releases of LLVM disagree on a few layouts and on their false alarms. So Debian 12's decides, and
# the others only remark.
DECIDES = $(filter 14.%,$(shell clang-format --version))
CHECK_LAYOUT = clang-format --dry-run $(if $(DECIDES),--Werror)
TIDY = clang-tidy --quiet $(if $(DECIDES),,'--warnings-as-errors=-*')

$(BUILD)/lint/%.c.ok: %.c .clang-format .clang-tidy
	@$(CHECK_LAYOUT) $<
	@mkdir -p $(@D) && clang $(TIDY_FLAGS) $(WARNINGS) -Werror -fsyntax-only \
	    -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@$(TIDY) $< -- $(TIDY_FLAGS) -fno-caret-diagnostics && $(STAMP)

$(BUILD)/lint/%.cc.ok: %.cc .clang-format .clang-tidy
	@clang-format --dry-run --Werror $<
	@$(TIDY) $< -- $(ADAPTOR_FLAGS) -fno-caret-diagnostics && $(STAMP)

$(BUILD)/lint/%.h.ok: %.h .clang-format
	@$(CHECK_LAYOUT) $< && $(STAMP)

$(BUILD)/lint/%.js.ok: %.js .eslintrc.json
	@NODE_PATH=/usr/share/nodejs eslint $< && $(STAMP)

$(BUILD)/lint/%.ok: %
	@shellcheck $< && $(STAMP)

-include $(patsubst %.c,$(BUILD)/lint/%.c.d,$(filter %.c,$(LINTED_C)))
