/* The USB controller, with one buffer for each endpoint. */
#include "boards/drivers/rp2/rp2.h"
#include "boards/drivers/usb/controller.h"

#define REGS 0x50110000U
#define ADDR_ENDP (REGS + 0x00)
#define MAIN_CTRL (REGS + 0x40)
#define SOF_RD (REGS + 0x48)
#define SIE_CTRL (REGS + 0x4C)
#define SIE_STATUS (REGS + 0x50)
#define BUFF_STATUS (REGS + 0x58)
#define EP_STALL_ARM (REGS + 0x68)
#define USB_MUXING (REGS + 0x74)
#define USB_PWR (REGS + 0x78)
#define USBPHY_DIRECT (REGS + 0x7C)
#define USBPHY_DIRECT_OVERRIDE (REGS + 0x80)
#define INTE (REGS + 0x90)
#define INTS (REGS + 0x98)

#define MAIN_CTRL_CONTROLLER_EN BIT(0) /* writing it alone also ends the RP2350's PHY_ISO */
#define SIE_CTRL_PULLUP_EN BIT(16)
#define SIE_CTRL_EP0_INT_1BUF BIT(29)
#define SIE_STATUS_LINE_STATE (3U << 2)
#define SIE_STATUS_SETUP_REC BIT(17)
#define SIE_STATUS_BUS_RESET BIT(19)
#define MUXING_TO_PHY BIT(0)
#define MUXING_TO_DIGITAL_PAD BIT(2)
#define MUXING_SOFTCON BIT(3)
#define PWR_VBUS_ALWAYS_DETECTED (BIT(2) | BIT(3))
#define DIRECT_DP_PULLUP_EN BIT(1)
#define OVERRIDE_DP_PULLUP_EN BIT(2)
#define INT_BUFF_STATUS BIT(4)
#define INT_BUS_RESET BIT(12)
#define INT_SETUP_REQ BIT(16)

/* The controller's own RAM begins with the SETUP packet. Both control endpoints use one buffer. */
#define DPRAM 0x50100000U
#define ENDPOINT_CONTROL(endpoint) (DPRAM + 4U * (endpoint))
#define BUFFER_CONTROL(endpoint) (DPRAM + 0x80 + 4U * (endpoint))
#define BUFFERS 0x100U
#define BUFFER(endpoint) (BUFFERS + ((endpoint) < USB_DATA_IN ? 0 : 64U * (endpoint)))
#define DRAFT(endpoint) (0x400 + 64U * (endpoint))

#define ENDPOINT_ENABLE BIT(31)
#define ENDPOINT_INTERRUPT_PER_BUFFER BIT(29)
#define ENDPOINT_BULK (2U << 26)
#define ENDPOINT_INTERRUPT (3U << 26)
#define BUFFER_LENGTH 0x3FFU
#define BUFFER_AVAILABLE BIT(10)
#define BUFFER_STALL BIT(11)
#define BUFFER_DATA1 BIT(13)
#define BUFFER_LAST BIT(14)
#define BUFFER_FULL BIT(15)

#define CONTROL_ENDPOINTS (USB_BIT(USB_CONTROL_IN) | USB_BIT(USB_CONTROL_OUT))

static uint8_t toggles; /* the endpoints whose next packet is DATA1 */

/* Errata of the RP2040 */

/* E5: behind a hub that is busy with other devices, versions B0 and B1 never see the 800 µs of
 * silence that they need after a reset. So the controller is shown an idle line, through a test
 * function of GP15 that leaves the pin alone. */
static void fake_silence_after_reset(void) {
    const uint32_t pin = 15, input_high = 3U << 16, output_off = 2U << 12, usb_test_function = 8;
    for (uint32_t start = microseconds(); microseconds() - start < 100000;) {
        if (read_register(SIE_STATUS) & SIE_STATUS_LINE_STATE) {
            break;
        }
    }
    uint32_t before = read_register(GPIO_CTRL(pin));
    write_register(GPIO_CTRL(pin), input_high | output_off | usb_test_function);
    set_bits(USBPHY_DIRECT, DIRECT_DP_PULLUP_EN);
    write_register(USBPHY_DIRECT_OVERRIDE, OVERRIDE_DP_PULLUP_EN);
    write_register(USB_MUXING, MUXING_TO_DIGITAL_PAD | MUXING_SOFTCON);
    for (uint32_t start = microseconds(); microseconds() - start < 1200;) {
    }
    write_register(USB_MUXING, MUXING_TO_PHY | MUXING_SOFTCON);
    write_register(USBPHY_DIRECT_OVERRIDE, 0);
    write_register(GPIO_CTRL(pin), before);
}

/* E15: on a Raspberry Pi 4's ports, a bulk packet that is offered in the last 200 µs of a 1 ms
 * frame can hang the controller. The start of a frame is watched for ten times a second. In
 * between, the PC's clock drifts from ours by 55 µs at most, which the margins allow for. */
static bool is_early_in_frame(void) {
    static uint32_t frame_start;
    if (microseconds() - frame_start > 100000) {
        uint32_t frame = read_register(SOF_RD);
        frame_start = microseconds();
        while (read_register(SOF_RD) == frame && microseconds() - frame_start < 2000) {
        }
        frame_start = microseconds();
        return true;
    }
    uint32_t since = microseconds() - frame_start;
    uint32_t phase = since - quotient_of(since, 1000) * 1000;
    return phase >= 60 && phase < 720;
}

/* The bus */

void usb_connect(void) {
    for (uint32_t offset = 0; offset < BUFFERS; offset += 4) {
        write_register(DPRAM + offset, 0);
    }
    write_register(USB_MUXING, MUXING_TO_PHY | MUXING_SOFTCON);
    write_register(USB_PWR, PWR_VBUS_ALWAYS_DETECTED);
    write_register(MAIN_CTRL, MAIN_CTRL_CONTROLLER_EN);
    write_register(INTE, INT_BUFF_STATUS | INT_BUS_RESET | INT_SETUP_REQ);
    write_register(SIE_CTRL, SIE_CTRL_EP0_INT_1BUF); /* ends the RP2350's pull-downs */
    write_register(SIE_CTRL, SIE_CTRL_EP0_INT_1BUF | SIE_CTRL_PULLUP_EN);
}

static void reset_control_endpoints(void) {
    write_register(BUFFER_CONTROL(USB_CONTROL_IN), 0);
    write_register(BUFFER_CONTROL(USB_CONTROL_OUT), 0);
    write_register(BUFF_STATUS, CONTROL_ENDPOINTS);
    toggles |= CONTROL_ENDPOINTS;
}

static __attribute__((noinline)) void take_reset(void) {
    /* A request to the old address is void. One to address 0 may have come since. */
    uint32_t void_request = read_register(ADDR_ENDP) ? SIE_STATUS_SETUP_REC : 0;
    write_register(SIE_STATUS, SIE_STATUS_BUS_RESET | void_request);
    usb_set_address(0);
    reset_control_endpoints();
    bool is_heard = read_register(SIE_STATUS) & SIE_STATUS_SETUP_REC;
    if (HAS_USB_ERRATA && read_register(SYSINFO) >> 28 == 1 && !is_heard) {
        fake_silence_after_reset();
    }
}

uint32_t usb_take_events(void) {
    uint32_t pending = read_register(INTS);
    if (!pending) {
        return 0;
    }
    if (pending & INT_BUS_RESET) {
        take_reset();
        return USB_RESET;
    }
    uint32_t events = read_register(BUFF_STATUS);
    write_register(BUFF_STATUS, events);
    if (pending & INT_SETUP_REQ) {
        reset_control_endpoints();
        write_register(SIE_STATUS, SIE_STATUS_SETUP_REC);
        events |= USB_SETUP;
    }
    return events;
}

uint16_t usb_setup_field(uint8_t index) {
    return (uint16_t)(read_register(DPRAM + index / 2 * 4U) >> index % 2 * 16);
}

void usb_set_address(uint8_t address) {
    write_register(ADDR_ENDP, address);
}

uint32_t usb_unique_id(uint8_t half) {
    return read_unique_id(half);
}

/* Endpoints. EP_ABORT is not used, since B0 and B1 never recover from it (RP2040-E2). */

void usb_reset_endpoint(enum usb_endpoint endpoint, bool enabled) {
    uint32_t type = endpoint == USB_NOTIFICATION_IN ? ENDPOINT_INTERRUPT : ENDPOINT_BULK;
    uint32_t control = ENDPOINT_ENABLE | ENDPOINT_INTERRUPT_PER_BUFFER | type | BUFFER(endpoint);
    write_register(BUFFER_CONTROL(endpoint), 0);
    write_register(ENDPOINT_CONTROL(endpoint), enabled ? control : 0);
    write_register(BUFF_STATUS, USB_BIT(endpoint));
    toggles &= (uint8_t)~USB_BIT(endpoint);
}

void usb_stall(enum usb_endpoint endpoint) {
    if (endpoint < USB_DATA_IN) {
        write_register(EP_STALL_ARM, CONTROL_ENDPOINTS); /* the next SETUP packet undoes this */
    }
    write_register(BUFFER_CONTROL(endpoint), BUFFER_STALL);
}

/* The controller reads this word on its own, slower clock, and may catch it half written. So the
 * bit that makes it count follows at least 12 cycles after the rest. */
static void hand_over(enum usb_endpoint endpoint, uint32_t control) {
    control |= BUFFER_LAST | (toggles & USB_BIT(endpoint) ? BUFFER_DATA1 : 0);
    toggles ^= (uint8_t)USB_BIT(endpoint);
    write_register(BUFFER_CONTROL(endpoint), control);
    for (uint8_t look = 0; look < 12; look++) {
        read_register(BUFFER_CONTROL(endpoint));
    }
    write_register(BUFFER_CONTROL(endpoint), control | BUFFER_AVAILABLE);
}

void usb_draft(enum usb_endpoint endpoint, uint8_t at, uint8_t byte) {
    uint32_t shift = at % 4 * 8U;
    write_field(DPRAM + DRAFT(endpoint) + at / 4 * 4U, 0xFFU << shift, (uint32_t)byte << shift);
}

bool usb_send(enum usb_endpoint endpoint, uint8_t length) {
    if (HAS_USB_ERRATA && endpoint == USB_DATA_IN && !is_early_in_frame()) {
        return false;
    }
    for (uint32_t at = 0; at < length; at += 4) {
        write_register(DPRAM + BUFFER(endpoint) + at, read_register(DPRAM + DRAFT(endpoint) + at));
    }
    hand_over(endpoint, BUFFER_FULL | length);
    return true;
}

void usb_expect(enum usb_endpoint endpoint, uint8_t most) {
    hand_over(endpoint, most);
}

uint8_t usb_received_length(enum usb_endpoint endpoint) {
    return (uint8_t)(read_register(BUFFER_CONTROL(endpoint)) & BUFFER_LENGTH);
}

uint8_t usb_received(enum usb_endpoint endpoint, uint8_t at) {
    return (uint8_t)(read_register(DPRAM + BUFFER(endpoint) + at / 4 * 4U) >> at % 4 * 8);
}
