# The kernels' exerciser, for the PC and for one board of each CPU.

EXERCISED := native microbit-ring stm32vldiscovery netduinoplus2 hifive1 ch32v003 uno attiny85

.PHONY: exercisers $(EXERCISED:%=exerciser-%)
test-programs: exercisers
exercisers: $(EXERCISED:%=exerciser-%)

$(EXERCISED:%=exerciser-%): exerciser-%:
	@$(MAKE) --no-print-directory -f boards/firmware.mk BOARD=$* OUT=$(BUILD)/tests/kernels \
	    PROGRAM=tests/kernels/firmware/exercise.c SETS=minimal EMULATOR_PROGRAM= MAY_DIVIDE=1 \
	    EXTRA_FLAGS=-fwrapv
