include boards/hifive1/board.mk

SETS := classic spheres models
OPTIMISE := -Os

RAM_SIZE := 512
RAM_BUDGET := 512
