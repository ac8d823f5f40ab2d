CHIP := CH32V003
CPU := rv32ec
TRAPS := qingke
LIBRARY := picolibc
CLOCK := 48000000

SETS := classic spheres models meshes glass landscape starter
OPTIMISE := -O2
# These sets need the flash for their scenes.
OPTIMISE_compact := -Os -msave-restore
OPTIMISE_models := $(OPTIMISE_compact)
OPTIMISE_meshes := $(OPTIMISE_compact)
OPTIMISE_landscape := $(OPTIMISE_compact)

# The flash lies at 0x08000000, and the chip starts from its copy at 0.
FLASH_ADDRESS := 0
FLASH_SIZE := 16384
RAM_ADDRESS := 0x20000000
RAM_SIZE := 2048
RAM_BUDGET := 2048

# Each rate with its value of BRR: CLOCK / rate. The CPU cannot divide.
BAUD := 115200
BAUDS := 9600:5000 19200:2500 38400:1250 57600:833 115200:417 230400:208 460800:104 500000:96

EMULATOR := $(UNICORN) --chip ch32v003 --bin {bin}
EMULATOR_PROGRAM := $(OUT)/rayquilt-unicorn

# A WCH-LinkE, in its RISC-V and Arm modes.
PROBE_IDS := 1a86:8010 1a86:8012
FLASHER := minichlink -C linke -l {serial} -w {bin} flash -b
FLASHER_HOME := https://github.com/cnlohr/ch32fun (run make in its folder minichlink)
CHIP_CHECK := minichlink -C linke -l {serial} -b
CHIP_ANSWER := Detected:? CH32V003
