# rayquilt-LIBRARY runs an image in that emulator library. A board names it in EMULATOR_PROGRAM.

# Linked under another name first, since several boards may be making it at once.
$(OUT)/rayquilt-%: $(wildcard boards/emulators/*.[ch] boards/emulators/*/*.[ch])
	@mkdir -p $(@D)
	@echo "compile $@"
	@$(CC) -std=gnu11 -I. -O2 $(WARNINGS) boards/emulators/*.c boards/emulators/$*/*.c \
	    -o $@.$(BOARD) $(patsubst -I%,-isystem %,$(shell pkg-config --cflags --libs $*))
	@mv $@.$(BOARD) $@
