/* The nRF52833 as a micro:bit v2 wires it, from Nordic's register description. */
#include "boards/emulators/host.h"
#include "boards/emulators/unicorn/cpu.h"

#define UART_IRQ 2

#define FICR_REVISION 0x10000134
#define UICR_APPROTECT 0x10001208
#define TASKS_HFCLKSTART 0x40000000
#define EVENTS_HFCLKSTARTED 0x40000100
#define APPROTECT_DISABLE 0x40000558
#define TASKS_STARTRX 0x40002000
#define TASKS_STARTTX 0x40002008
#define EVENTS_RXDRDY 0x40002108
#define EVENTS_TXDRDY 0x4000211C
#define INTENSET 0x40002304
#define ERRORSRC 0x40002480
#define ENABLE 0x40002500
#define PSEL_TXD 0x4000250C
#define PSEL_RXD 0x40002514
#define RXD 0x40002518
#define TXD 0x4000251C
#define BAUDRATE 0x40002524
#define ICACHECNF 0x4001E540
#define P0_OUT 0x50000504
#define P0_OUTSET 0x50000508
#define P0_OUTCLR 0x5000050C
#define P0_PIN_CNF(pin) (0x50000700 + 4 * (pin))
#define P1_PIN_CNF(pin) (0x50000A00 + 4 * (pin))

#define DEBUG_PORT_OPEN 0x5A
#define UART_ENABLED 4
#define RXD_FULL 0x100 /* the model's own mark */

enum wiring {
    TX_PIN = 6,
    RX_PIN_OF_P1 = 8,
    LED_ROW_PIN = 15,
    LED_COLUMN_PIN = 31
};

static const struct chip_register registers[] = {
    CORTEX_M_REGISTERS(UART_IRQ),
    {"the revision", FICR_REVISION, 1},
    {"UICR.APPROTECT", UICR_APPROTECT, DEBUG_PORT_OPEN},
    {"CLOCK.TASKS_HFCLKSTART", TASKS_HFCLKSTART, 0},
    {"CLOCK.EVENTS_HFCLKSTARTED", EVENTS_HFCLKSTARTED, 0},
    {"APPROTECT.DISABLE", APPROTECT_DISABLE, 0},
    {"UART.TASKS_STARTRX", TASKS_STARTRX, 0},
    {"UART.TASKS_STARTTX", TASKS_STARTTX, 0},
    {"UART.EVENTS_RXDRDY", EVENTS_RXDRDY, 0},
    {"UART.EVENTS_TXDRDY", EVENTS_TXDRDY, 0},
    {"UART.INTENSET", INTENSET, 0},
    {"UART.ERRORSRC", ERRORSRC, 0},
    {"UART.ENABLE", ENABLE, 0},
    {"UART.PSEL.TXD", PSEL_TXD, UINT32_MAX},
    {"UART.PSEL.RXD", PSEL_RXD, UINT32_MAX},
    {"UART.RXD", RXD, 0},
    {"UART.TXD", TXD, 0},
    {"UART.BAUDRATE", BAUDRATE, 0x04000000},
    {"NVMC.ICACHECNF", ICACHECNF, 0},
    {"P0.OUT", P0_OUT, 0},
    {"P0.OUTSET", P0_OUTSET, 0},
    {"P0.OUTCLR", P0_OUTCLR, 0},
    {"the TX pin's PIN_CNF", P0_PIN_CNF(TX_PIN), 2},
    {"the RX pin's PIN_CNF", P1_PIN_CNF(RX_PIN_OF_P1), 2},
    {"the LED row's PIN_CNF", P0_PIN_CNF(LED_ROW_PIN), 2},
    {"the LED column's PIN_CNF", P0_PIN_CNF(LED_COLUMN_PIN), 2},
    {0},
};

static bool drives(unsigned pin, bool high) {
    return bit(*kept(P0_PIN_CNF(pin)), 0) && bit(*kept(P0_OUT), pin) == high;
}

static void check_uart(uint32_t start_task) {
    insist(*kept(start_task), "uses the UART without starting it");
    insist(*kept(TASKS_HFCLKSTART), "runs the UART on the inexact internal oscillator");
    insist(*kept(PSEL_TXD) == TX_PIN && *kept(PSEL_RXD) == 32 + RX_PIN_OF_P1,
           "gives the UART pins that do not lead to the interface chip");
    insist(drives(TX_PIN, true), "does not hold the TX pin high");
    insist(field(*kept(P1_PIN_CNF(RX_PIN_OF_P1)), 0, 2) == 0, "does not make the RX pin an input");
    insist(*kept(APPROTECT_DISABLE) == DEBUG_PORT_OPEN, "leaves the debug port shut");
}

static uint32_t read_register(uint32_t address) {
    if (address == EVENTS_RXDRDY) {
        listen_to_host();
    } else if (address == RXD) {
        insist(*kept(RXD) & RXD_FULL, "reads RXD with no byte in it");
        insist(!*kept(EVENTS_RXDRDY),
               "reads RXD before clearing its event, which may lose the next");
        *kept(RXD) &= UINT8_MAX;
    }
    return *kept(address);
}

static void write_register(uint32_t address, uint32_t value) {
    if (cortex_m_write(UART_IRQ, address, value)) {
        return;
    }
    switch (address) {
    case TASKS_HFCLKSTART:
        *kept(EVENTS_HFCLKSTARTED) = value && broken_clock != BROKEN_CRYSTAL;
        break;
    case TASKS_STARTRX:
    case TASKS_STARTTX:
        insist(*kept(ENABLE) == UART_ENABLED, "starts the UART before enabling it");
        break;
    case PSEL_TXD:
    case PSEL_RXD:
        insist(!*kept(ENABLE), "selects pins while the UART is enabled");
        break;
    case TXD:
        check_uart(TASKS_STARTTX);
        insist(!*kept(EVENTS_TXDRDY), "sends with the last byte's event still set");
        host_send((uint8_t)value);
        *kept(EVENTS_TXDRDY) = 1;
        break;
    case INTENSET:
        value |= *kept(INTENSET);
        break;
    case ERRORSRC:
        value = *kept(ERRORSRC) & ~value;
        break;
    case P0_OUTSET:
        *kept(P0_OUT) |= value;
        break;
    case P0_OUTCLR:
        *kept(P0_OUT) &= ~value;
        break;
    default:
        break;
    }
    *kept(address) = value;
}

static struct readings measure(void) {
    return (struct readings){.hertz = 64e6,
                             .baud = *kept(BAUDRATE) * 16e6 / 0x1p32,
                             .led_lit = drives(LED_ROW_PIN, true) && drives(LED_COLUMN_PIN, false)};
}

static bool holds_byte(void) {
    return *kept(RXD) & RXD_FULL;
}

static void receive(uint8_t byte) {
    check_uart(TASKS_STARTRX);
    *kept(RXD) = RXD_FULL | byte;
    *kept(EVENTS_RXDRDY) = 1;
}

static bool byte_wakes(void) {
    return bit(*kept(INTENSET), 2) && bit(*kept(NVIC_ISER(UART_IRQ)), UART_IRQ);
}

const struct chip nrf52833 = {
    .name = "nrf52833",
    .cpu = &cortex_m4,
    .flash = {0, 0x80000},
    .ram = {0x20000000, 0x20000},
    .factory_data = {0x10000000, 0x2000},
    .registers = registers,
    .read = read_register,
    .write = write_register,
    .measure = measure,
    .holds_byte = holds_byte,
    .receive = receive,
    .byte_wakes = byte_wakes,
};
