# This program includes a compiled scene. For clang-tidy, the example's will do.

$(BUILD)/lint/tests/library/draw.cc.ok: ADAPTOR_FLAGS += -Icore -isystem $(EXAMPLE)
$(BUILD)/lint/tests/library/draw.cc.ok: | example-scene
