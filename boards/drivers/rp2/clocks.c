/* Neither USB nor a baud rate can do without the crystal, and the ROM's loader needs it too. So
 * there is nothing to fall back on, and these waits have no bound. */
#include "boards/drivers/rp2/rp2.h"

#define CRYSTAL_MHZ 12

#define RESETS_RESET_DONE (RESETS + 8)

#define XOSC_STATUS (XOSC + 0x4)
#define XOSC_STARTUP (XOSC + 0xC)
#define XOSC_ENABLE_1_TO_15_MHZ 0xFABAA0U
#define XOSC_STABLE BIT(31)
#define XOSC_STARTUP_6_MS (6 * CRYSTAL_MHZ * 1000 / 256) /* some crystals are slow */

enum pll_register {
    CS = 0x0,
    PWR = 0x4,
    FBDIV_INT = 0x8,
    PRIM = 0xC
};
#define CS_LOCK BIT(31)
#define PWR_DSMPD BIT(2)
#define PWR_POSTDIVPD BIT(3)

#define CLK_REF (CLOCKS + 0x30)
#define CLK_SYS (CLOCKS + 0x3C)
#define CLK_PERI (CLOCKS + 0x48)
enum clock_register {
    CTRL = 0x0,
    DIV = 0x4,
    SELECTED = 0x8
};
#define CTRL_SRC 3U
#define CTRL_ENABLE BIT(11)
enum clock_source {
    SYS_FROM_REF = 0,
    SYS_FROM_AUX = 1,
    REF_FROM_XOSC = 2
};

#define SYS_VCO_MHZ 1500
#define SYS_POSTDIV1 (SYS_VCO_MHZ * 1000000 / 2 / CLOCK)
_Static_assert(SYS_VCO_MHZ * 1000000 / 2 / SYS_POSTDIV1 == CLOCK && SYS_POSTDIV1 < 8,
               "the PLL cannot make this CLOCK");

static void wait_for_bits(uintptr_t address, uint32_t bits) {
    while ((read_register(address) & bits) != bits) {
    }
}

void reset_blocks(uint32_t blocks) {
    set_bits(RESETS, blocks);
    write_field(RESETS, blocks, 0);
    wait_for_bits(RESETS_RESET_DONE, blocks);
}

/* This switch is free of glitches. The one behind SYS_FROM_AUX is not, and must not be in use while
 * it or its PLL is changed. */
static void select_source(uintptr_t clock, enum clock_source source) {
    write_field(clock + CTRL, CTRL_SRC, source);
    wait_for_bits(clock + SELECTED, BIT(source));
}

static void start_pll(uintptr_t pll, uint32_t vco_mhz, uint32_t postdiv1, uint32_t postdiv2) {
    write_register(pll + CS, 1);
    write_register(pll + FBDIV_INT, vco_mhz / CRYSTAL_MHZ);
    write_register(pll + PWR, PWR_DSMPD | PWR_POSTDIVPD);
    wait_for_bits(pll + CS, CS_LOCK);
    write_register(pll + PRIM, postdiv1 << 16 | postdiv2 << 12);
    write_register(pll + PWR, PWR_DSMPD);
}

void start_clocks(void) {
    select_source(CLK_SYS, SYS_FROM_REF);
    write_register(XOSC_STARTUP, XOSC_STARTUP_6_MS);
    write_register(XOSC, XOSC_ENABLE_1_TO_15_MHZ);
    wait_for_bits(XOSC_STATUS, XOSC_STABLE);
    select_source(CLK_REF, REF_FROM_XOSC);
    write_register(CLK_REF + DIV, CLK_DIV_ONE);
    start_ticks(CRYSTAL_MHZ);

    reset_blocks(RESET_PLL_SYS | RESET_PLL_USB);
    start_pll(PLL_SYS, SYS_VCO_MHZ, SYS_POSTDIV1, 2);
    start_pll(PLL_USB, 1200, 5, 5);

    /* Auxiliary source 0 is the right one for each: PLL_SYS, CLK_SYS and PLL_USB. */
    write_register(CLK_SYS + CTRL, SYS_FROM_REF);
    write_register(CLK_SYS + DIV, CLK_DIV_ONE);
    select_source(CLK_SYS, SYS_FROM_AUX);
    write_register(CLK_PERI + CTRL, CTRL_ENABLE);
    write_register(CLK_USB + DIV, CLK_DIV_ONE);
    write_register(CLK_USB + CTRL, CTRL_ENABLE);
}
