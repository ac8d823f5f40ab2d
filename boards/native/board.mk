CHIP := the PC
CPU := host

# Its line is never slow, and the tests count tiles by their bytes.
HAS_OUTBOX := 0

SETS := full everything
POOLS_everything :=
OPTIMISE := -O3

# The largest scene in a file, and the largest upload.
FLASH_SIZE := 0x40000000
RAM_SIZE := 0x10000000
OPTIMISE += $(PC_POOLS) -DPOOL_SIZE=$(RAM_SIZE)

EMULATOR := {elf} {bin}
