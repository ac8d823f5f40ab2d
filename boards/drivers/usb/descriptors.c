/* Names are those of USB 2.0, chapter 9, and of its class for communications (CDC) 1.1. */
#include "boards/drivers/usb/descriptors.h"

enum descriptor_type {
    DEVICE = 1,
    CONFIGURATION,
    STRING,
    INTERFACE,
    ENDPOINT,
    CLASS_INTERFACE = 0x24
};

enum string_index {
    LANGUAGES,
    MANUFACTURER,
    PRODUCT,
    SERIAL_NUMBER
};

#define COMMUNICATIONS_CLASS 2
#define ABSTRACT_CONTROL_MODEL 2
#define DATA_CLASS 10
#define BULK 2
#define INTERRUPT 3
#define US_ENGLISH 0x0409
#define CONFIGURATION_BYTES 62

#define HALF(value) (value) % 256, (value) / 256

/* clang-format off */
static const uint8_t device[] = {
    18, DEVICE, HALF(0x0200), COMMUNICATIONS_CLASS, 0, 0, USB_PACKET_BYTES,
    HALF(USB_VENDOR_ID), HALF(USB_PRODUCT_ID), HALF(0x0100),
    MANUFACTURER, PRODUCT, SERIAL_NUMBER, 1,
};

static const uint8_t configuration[] = {
    /* Up to 100 mA from the bus */
    9, CONFIGURATION, HALF(CONFIGURATION_BYTES), USB_INTERFACES, USB_CONFIGURATION, 0, 0x80, 50,

    9, INTERFACE, USB_CONTROL_INTERFACE, 0, 1, COMMUNICATIONS_CLASS, ABSTRACT_CONTROL_MODEL, 0, 0,
    5, CLASS_INTERFACE, 0, HALF(0x0110),                              /* the class's version */
    4, CLASS_INTERFACE, 2, 0x02,                                      /* it takes rate and DTR */
    5, CLASS_INTERFACE, 6, USB_CONTROL_INTERFACE, USB_DATA_INTERFACE, /* these belong together */
    7, ENDPOINT, USB_ADDRESS(USB_NOTIFICATION_IN), INTERRUPT, HALF(16), 255, /* drivers insist */

    9, INTERFACE, USB_DATA_INTERFACE, 0, 2, DATA_CLASS, 0, 0, 0,
    7, ENDPOINT, USB_ADDRESS(USB_DATA_OUT), BULK, HALF(USB_PACKET_BYTES), 0,
    7, ENDPOINT, USB_ADDRESS(USB_DATA_IN), BULK, HALF(USB_PACKET_BYTES), 0,
};
/* clang-format on */

static const uint8_t languages[] = {4, STRING, HALF(US_ENGLISH)};
static const char product[] = "rayquilt " BOARD_NAME;

_Static_assert(sizeof configuration == CONFIGURATION_BYTES, "it states its own length");
_Static_assert(2 * sizeof product < USB_PACKET_BYTES, "the board's name is too long");

static uint8_t draft_bytes(const uint8_t *bytes, uint8_t length) {
    for (uint8_t at = 0; at < length; at++) {
        usb_draft(USB_CONTROL_IN, at, bytes[at]);
    }
    return length;
}

static char serial_digit(uint8_t place) {
    return "0123456789ABCDEF"[usb_unique_id(place / 8) >> (28 - place % 8 * 4) & 15];
}

/* In UTF-16. Without a text, it is the serial number. */
static uint8_t draft_string(const char *text, uint8_t letters) {
    uint8_t length = 2;
    for (uint8_t place = 0; place < letters; place++) {
        usb_draft(USB_CONTROL_IN, length++, (uint8_t)(text ? text[place] : serial_digit(place)));
        usb_draft(USB_CONTROL_IN, length++, 0);
    }
    usb_draft(USB_CONTROL_IN, 0, length);
    usb_draft(USB_CONTROL_IN, 1, STRING);
    return length;
}

uint8_t usb_draft_descriptor(uint8_t type, uint8_t index) {
    switch (type << 8 | index) {
    case DEVICE << 8:
        return draft_bytes(device, sizeof device);
    case CONFIGURATION << 8:
        return draft_bytes(configuration, sizeof configuration);
    case STRING << 8 | LANGUAGES:
        return draft_bytes(languages, sizeof languages);
    case STRING << 8 | MANUFACTURER:
        return draft_string(product, sizeof "rayquilt" - 1);
    case STRING << 8 | PRODUCT:
        return draft_string(product, sizeof product - 1);
    case STRING << 8 | SERIAL_NUMBER:
        return draft_string(0, 16);
    default:
        return 0;
    }
}
