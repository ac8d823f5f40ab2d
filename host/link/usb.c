#include "host/link/usb.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include <ctype.h>
#include <glob.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VENDOR_ST 0x0483
#define ST_SERIAL_DIGITS 24

static const char *root(void) {
    const char *folder = getenv("RAYQUILT_SYSROOT");
    return folder ? folder : "";
}

/* What a device says of itself */

struct attribute {
    char text[128];
};

/* One of the kernel's small files, without its newline; empty if there is none. */
static struct attribute read_attribute(const char *folder, const char *name) {
    struct attribute attribute = {""};
    char *path = format_text("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    free(path);
    if (file) {
        size_t length = fread(attribute.text, 1, sizeof attribute.text - 1, file);
        if (length > 0 && attribute.text[length - 1] == '\n') {
            attribute.text[length - 1] = '\0';
        }
        fclose(file);
    }
    return attribute;
}

static uint16_t read_id(const char *folder, const char *name) {
    return (uint16_t)strtoul(read_attribute(folder, name).text, NULL, 16);
}

/* An older ST-LINK sends 12 bytes as so many characters, which flashers know in hexadecimal. The
 * kernel ends them at a zero, and then the number is lost. */
static struct attribute spell_st_serial(struct attribute raw) {
    struct attribute spelled = {""};
    size_t digits = 0;
    for (const uint8_t *utf8 = (uint8_t *)raw.text; *utf8 && digits <= ST_SERIAL_DIGITS; utf8++) {
        unsigned byte = *utf8;
        if (byte >= 0xC0 && utf8[1]) {
            byte = (byte << 6 | (*++utf8 & 0x3FU)) & 0xFF;
        }
        digits += (size_t)snprintf(spelled.text + digits, 3, "%02X", byte);
    }
    if (digits == ST_SERIAL_DIGITS) {
        return spelled;
    }
    return strlen(raw.text) == ST_SERIAL_DIGITS ? raw : (struct attribute){""};
}

static char *read_serial(const char *folder, uint16_t vendor) {
    struct attribute serial = read_attribute(folder, "serial");
    if (vendor == VENDOR_ST) {
        serial = spell_st_serial(serial);
    }
    const char *end = serial.text;
    while (isalnum((unsigned char)*end)) {
        end++;
    }
    return format_text("%s", *end ? "" : serial.text);
}

/* Gathering */

struct usb_device *usb_at(const struct usb_list *list, const char *folder) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->devices[i].folder, folder) == 0) {
            return &list->devices[i];
        }
    }
    return NULL;
}

static struct usb_device *find_or_add(struct usb_list *list, const char *folder, uint16_t vendor) {
    struct usb_device *device = usb_at(list, folder);
    if (device) {
        return device;
    }
    device = APPEND(list->devices, list->count);
    *device = (struct usb_device){
        .folder = format_text("%s", folder),
        .vendor = vendor,
        .product = read_id(folder, "idProduct"),
        .name = printable(read_attribute(folder, "product").text),
        .serial = read_serial(folder, vendor),
    };
    return device;
}

/* The nearest USB device at or above a folder of sysfs, or NULL. */
static struct usb_device *owner_of(struct usb_list *list, const char *path) {
    char *folder = realpath(path, NULL);
    struct usb_device *device = NULL;
    while (folder && *folder && !device) {
        uint16_t vendor = read_id(folder, "idVendor");
        device = vendor ? find_or_add(list, folder, vendor) : NULL;
        *strrchr(folder, '/') = '\0';
    }
    free(folder);
    return device;
}

static int compare_paths(const void *left, const void *right) {
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

/* The entries of a folder, with ttyACM9 before ttyACM10. */
static glob_t list_folder(const char *folder) {
    char *pattern = format_text("%s%s/*", root(), folder);
    glob_t entries = {0};
    if (glob(pattern, GLOB_NOSORT, NULL, &entries) == 0) {
        qsort(entries.gl_pathv, entries.gl_pathc, sizeof *entries.gl_pathv, compare_paths);
    }
    free(pattern);
    return entries;
}

static char *node_of(const char *entry) {
    return format_text("%s/dev/%s", root(), path_name(entry));
}

/* The kernel gives a device's ports the lowest free numbers, in the order of its interfaces. */
struct usb_list usb_find_serial(void) {
    struct usb_list list = {0};
    glob_t terminals = list_folder("/sys/class/tty");
    for (size_t i = 0; i < terminals.gl_pathc; i++) {
        char *parent = format_text("%s/device", terminals.gl_pathv[i]);
        struct usb_device *device = owner_of(&list, parent);
        free(parent);
        if (device) {
            *APPEND(device->ports, device->port_count) = node_of(terminals.gl_pathv[i]);
        }
    }
    globfree(&terminals);
    return list;
}

/* A partition follows its disk, and takes its place. */
static void add_disks(struct usb_list *list) {
    glob_t disks = list_folder("/sys/class/block");
    for (size_t i = 0; i < disks.gl_pathc; i++) {
        struct usb_device *device = owner_of(list, disks.gl_pathv[i]);
        if (device) {
            free(device->disk);
            device->disk = node_of(disks.gl_pathv[i]);
        }
    }
    globfree(&disks);
}

static void add_mounts(struct usb_list *list) {
    char *path = format_text("%s/proc/self/mounts", root());
    FILE *table = setmntent(path, "re");
    free(path);
    if (!table) {
        return;
    }
    for (const struct mntent *entry; (entry = getmntent(table));) {
        for (size_t i = 0; i < list->count; i++) {
            struct usb_device *device = &list->devices[i];
            if (device->disk && strcmp(device->disk, entry->mnt_fsname) == 0) {
                free(device->mount);
                device->mount = format_text("%s", entry->mnt_dir);
            }
        }
    }
    endmntent(table);
}

struct usb_list usb_find_all(void) {
    struct usb_list list = usb_find_serial();
    glob_t devices = list_folder("/sys/bus/usb/devices");
    for (size_t i = 0; i < devices.gl_pathc; i++) {
        owner_of(&list, devices.gl_pathv[i]);
    }
    globfree(&devices);
    add_disks(&list);
    add_mounts(&list);
    return list;
}

void usb_free(struct usb_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        struct usb_device *device = &list->devices[i];
        for (size_t k = 0; k < device->port_count; k++) {
            free(device->ports[k]);
        }
        free(device->ports);
        free(device->folder);
        free(device->name);
        free(device->serial);
        free(device->disk);
        free(device->mount);
    }
    free(list->devices);
    *list = (struct usb_list){0};
}

/* Telling which is which */

static bool has_name(const struct usb_device *device, const char *name) {
    for (size_t i = 0; i < device->port_count; i++) {
        if (path_is_same(device->ports[i], name)) {
            return true;
        }
    }
    return (*name && strcmp(device->serial, name) == 0) ||
           (device->disk && path_is_same(device->disk, name)) ||
           (device->mount && path_is_same(device->mount, name));
}

const struct usb_device *usb_named(const struct usb_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (has_name(&list->devices[i], name)) {
            return &list->devices[i];
        }
    }
    return NULL;
}

bool usb_matches(const struct usb_device *device, const struct usb_ids *ids) {
    for (size_t i = 0; i < ids->count; i++) {
        const struct usb_id *id = &ids->items[i];
        if (id->vendor == device->vendor && id->product == device->product &&
            strncmp(device->serial, id->serial_start, strlen(id->serial_start)) == 0) {
            return true;
        }
    }
    return false;
}

bool usb_is_board(const struct usb_device *device, const struct board *board) {
    return device->port_count > 0 && usb_matches(device, &board->usb_ids) &&
           (!*board->usb_product || strcmp(board->usb_product, device->name) == 0);
}

const struct board *usb_board(const struct usb_device *device, const struct catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct board *board = &catalogue->boards[i];
        if (usb_is_board(device, board) || usb_matches(device, &board->loader_ids)) {
            return board;
        }
    }
    return NULL;
}
