include boards/microbit/board.mk

SETS := classic flake balls spheres models landscape paths lathes blocks starter
OPTIMISE := -Os -fno-ipa-sra -fno-move-loop-invariants -fno-tree-loop-im
FLASH_BUDGET_classic := 12288
FLASH_BUDGET_flake := 12288
FLASH_BUDGET_models := 24576
FLASH_BUDGET_landscape := 32768

RAM_SIZE := 512
RAM_BUDGET := 512
UNIVERSAL_HEX_ID :=

# QEMU is ten times slower to reach a RAM that is smaller than its page. The firmware stays in the
# lower half, where a stack that overflows still traps, and the tests run it without the upper one.
QEMU_RAM = 1024
