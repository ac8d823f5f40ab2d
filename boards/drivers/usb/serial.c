#include "boards/drivers/usb/serial.h"

#include "boards/drivers/usb/descriptors.h"

/* The first field of a SETUP packet: bRequest, then bmRequestType. */
enum request {
    GET_DEVICE_STATUS = 0x0080,
    GET_INTERFACE_STATUS = 0x0081,
    GET_ENDPOINT_STATUS = 0x0082,
    CLEAR_ENDPOINT_FEATURE = 0x0102,
    SET_ENDPOINT_FEATURE = 0x0302,
    SET_ADDRESS = 0x0500,
    GET_DESCRIPTOR = 0x0680,
    GET_CONFIGURATION = 0x0880,
    SET_CONFIGURATION = 0x0900,
    GET_INTERFACE = 0x0A81,
    SET_LINE_CODING = 0x2021,
    GET_LINE_CODING = 0x21A1,
    SET_CONTROL_LINE_STATE = 0x2221
};

enum setup_field {
    REQUEST,
    VALUE,
    INDEX,
    LENGTH
};

#define ENDPOINT_HALT 0
#define LINE_STATE_DTR 1
#define LINE_CODING_BYTES 7
#define LOADER_BAUD 1200

/* What the control transfer under way waits for. */
enum stage {
    NOTHING,
    LINE_CODING,
    STATUS,
    STATUS_THEN_ADDRESS
};

static struct port {
    union {
        uint32_t baud;
        uint8_t line_coding[LINE_CODING_BYTES]; /* only kept, since Windows reads it back */
    };
    uint8_t stage, address;
    bool configured, dtr;
    bool open; /* the PC has raised DTR or, as not all programs do that, sent something */
    uint8_t busy, halted; /* a bit for each endpoint */
    uint8_t received, taken, drafted;
} port;

/* Data */

static bool is_free(enum usb_endpoint endpoint) {
    return port.configured && !((port.busy | port.halted) & USB_BIT(endpoint));
}

static void reset_endpoint(enum usb_endpoint endpoint) {
    usb_reset_endpoint(endpoint, port.configured);
    port.busy &= (uint8_t)~USB_BIT(endpoint);
    port.halted &= (uint8_t)~USB_BIT(endpoint);
}

static void set_dtr(bool dtr) {
    port.dtr = port.open = dtr;
    if (!dtr) {
        port.drafted = 0;
    }
}

static void configure(bool configured) {
    port.configured = configured;
    port.received = port.taken = 0;
    set_dtr(false);
    for (enum usb_endpoint endpoint = USB_DATA_IN; endpoint < USB_ENDPOINTS; endpoint++) {
        reset_endpoint(endpoint);
    }
}

static void move_data(void) {
    if (port.taken == port.received && is_free(USB_DATA_OUT)) {
        usb_expect(USB_DATA_OUT, USB_PACKET_BYTES);
        port.busy |= USB_BIT(USB_DATA_OUT);
    }
    if (usb_serial_is_pending() && usb_send(USB_DATA_IN, port.drafted)) {
        port.busy |= USB_BIT(USB_DATA_IN);
        port.drafted = 0;
    }
}

bool usb_serial_is_pending(void) {
    return port.drafted > 0 && is_free(USB_DATA_IN);
}

bool usb_serial_can_receive(void) {
    return port.taken < port.received;
}

uint8_t usb_serial_receive(void) {
    return usb_received(USB_DATA_OUT, port.taken++);
}

/* A PC holds back what it has read until a packet is short, so none is ever full. */
bool usb_serial_send(uint8_t byte) {
    if (port.drafted == USB_PACKET_BYTES - 1) {
        return false;
    }
    if (port.open) {
        usb_draft(USB_DATA_IN, port.drafted++, byte);
    }
    return true;
}

bool usb_serial_wants_loader(void) {
    return port.baud == LOADER_BAUD && !port.dtr && port.stage == NOTHING;
}

/* Requests. Each function tells whether it has accepted one. */

static bool reply(uint8_t length) {
    uint16_t wanted = usb_setup_field(LENGTH);
    if (wanted > 0) {
        usb_expect(USB_CONTROL_OUT, 0); /* the PC's acknowledgement */
    }
    return usb_send(USB_CONTROL_IN, wanted < length ? (uint8_t)wanted : length);
}

static bool reply_number(uint8_t number, uint8_t length) {
    usb_draft(USB_CONTROL_IN, 0, number);
    usb_draft(USB_CONTROL_IN, 1, 0);
    return reply(length);
}

static bool acknowledge(enum stage stage) {
    port.stage = (uint8_t)stage;
    return usb_send(USB_CONTROL_IN, 0);
}

static bool answer_for_device(uint16_t request, uint16_t value) {
    if (request == GET_DESCRIPTOR) {
        uint8_t length = usb_draft_descriptor((uint8_t)(value >> 8), (uint8_t)value);
        return length > 0 && reply(length);
    }
    if (request == SET_ADDRESS && value < 128) {
        port.address = (uint8_t)value;
        return acknowledge(STATUS_THEN_ADDRESS);
    }
    if (request == SET_CONFIGURATION && value <= USB_CONFIGURATION) {
        configure(value == USB_CONFIGURATION);
        return acknowledge(STATUS);
    }
    if (request == GET_CONFIGURATION) {
        return reply_number(port.configured ? USB_CONFIGURATION : 0, 1);
    }
    return request == GET_DEVICE_STATUS && reply_number(0, 2);
}

static bool answer_for_interface(uint16_t request, uint16_t value) {
    switch (request) {
    case GET_INTERFACE_STATUS:
        return reply_number(0, 2);
    case GET_INTERFACE:
        return reply_number(0, 1);
    case SET_LINE_CODING:
        port.stage = LINE_CODING;
        usb_expect(USB_CONTROL_OUT, LINE_CODING_BYTES);
        return true;
    case GET_LINE_CODING:
        for (uint8_t at = 0; at < LINE_CODING_BYTES; at++) {
            usb_draft(USB_CONTROL_IN, at, port.line_coding[at]);
        }
        return reply(LINE_CODING_BYTES);
    case SET_CONTROL_LINE_STATE:
        set_dtr(value & LINE_STATE_DTR);
        return acknowledge(STATUS);
    default:
        return false;
    }
}

static bool answer_for_endpoint(uint16_t request, uint16_t value, enum usb_endpoint endpoint) {
    if (request == GET_ENDPOINT_STATUS) {
        return reply_number((port.halted & USB_BIT(endpoint)) != 0, 2);
    }
    if ((request != CLEAR_ENDPOINT_FEATURE && request != SET_ENDPOINT_FEATURE) ||
        value != ENDPOINT_HALT || endpoint < USB_DATA_IN) {
        return false;
    }
    reset_endpoint(endpoint);
    if (request == SET_ENDPOINT_FEATURE) {
        usb_stall(endpoint);
        port.halted |= (uint8_t)USB_BIT(endpoint);
    }
    return acknowledge(STATUS);
}

static bool answer_request(void) {
    uint16_t request = usb_setup_field(REQUEST);
    uint16_t value = usb_setup_field(VALUE);
    uint16_t index = usb_setup_field(INDEX);
    bool reads = request & 0x80;
    if (!reads && usb_setup_field(LENGTH) != (request == SET_LINE_CODING ? LINE_CODING_BYTES : 0)) {
        return false;
    }
    enum usb_endpoint end = port.configured ? USB_ENDPOINTS : USB_DATA_IN;
    for (enum usb_endpoint endpoint = USB_CONTROL_IN; endpoint < end; endpoint++) {
        if (index == USB_ADDRESS(endpoint) && answer_for_endpoint(request, value, endpoint)) {
            return true;
        }
    }
    return (port.configured && index < USB_INTERFACES && answer_for_interface(request, value)) ||
           answer_for_device(request, value);
}

static void continue_request(uint32_t events) {
    if (port.stage == LINE_CODING && events & USB_BIT(USB_CONTROL_OUT)) {
        for (uint8_t at = 0; at < LINE_CODING_BYTES; at++) {
            port.line_coding[at] = usb_received(USB_CONTROL_OUT, at);
        }
        if (!(events & USB_SETUP)) {
            acknowledge(STATUS);
        }
    } else if (events & USB_BIT(USB_CONTROL_IN)) {
        if (port.stage == STATUS_THEN_ADDRESS) {
            usb_set_address(port.address);
        }
        port.stage = NOTHING;
    }
}

/* Its frame would otherwise lie beneath every caller. */
static __attribute__((noinline)) void handle(uint32_t events) {
    if (events & USB_RESET) {
        static const uint8_t usual[LINE_CODING_BYTES] = {0x00, 0xC2, 0x01, 0, 0, 0, 8}; /* 115200 */
        for (uint8_t at = 0; at < LINE_CODING_BYTES; at++) {
            port.line_coding[at] = usual[at];
        }
        port.stage = NOTHING;
        configure(false);
    }
    port.busy &= (uint8_t)~events;
    if (events & USB_BIT(USB_DATA_OUT)) {
        port.received = usb_received_length(USB_DATA_OUT);
        port.taken = 0;
        port.open = true;
    }
    continue_request(events);
    if (events & USB_SETUP) {
        port.stage = NOTHING;
        if (!answer_request()) {
            usb_stall(USB_CONTROL_IN);
            usb_stall(USB_CONTROL_OUT);
        }
    }
}

void usb_serial_poll(void) {
    uint32_t events = usb_take_events();
    if (events) {
        handle(events);
    }
    move_data();
}
