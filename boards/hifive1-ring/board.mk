include boards/hifive1/board.mk

SETS := classic spheres models landscape paths starter
OPTIMISE := -O2 -fno-ipa-cp -fno-move-loop-invariants
OPTIMISE_landscape := -Os

RAM_SIZE := 512
RAM_BUDGET := 512
