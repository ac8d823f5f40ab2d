/* The boards and their firmware, as the build describes them in firmware/BOARD.json. */
#ifndef HOST_BOARDS_CATALOGUE_H
#define HOST_BOARDS_CATALOGUE_H

#include "host/base/error.h"
#include "host/capacity/capacity.h"
#include <stddef.h>

/* One firmware: a board built with one feature set. Sizes are in bytes. */
struct build {
    const struct board *board;
    const char *set; /* "classic" */
    struct capacity capacity;
    char *elf_path;
    char *code_path;         /* the flash contents from `flash_address` on; NULL on the PC */
    uint32_t flash_bytes;    /* this and the next two are 0 on the PC */
    uint32_t static_bytes;   /* RAM for variables */
    uint32_t stack_bytes;    /* the proved bound */
    uint32_t baud_address;   /* of the 32-bit word that sets the line's rate */
    uint32_t osccal_address; /* of the byte that trims the oscillator; 0 if there is none */
    uint32_t scene_address, scene_room;
    uint32_t pool_bytes; /* room for an uploaded scene; 0 if there is none */
    bool pages;          /* it can fetch a larger one's bulk from the host */
    bool culls;          /* it has RQ_CULLING, and so needs a scene's tables for that */
    unsigned cores;
    const struct json_t *ram_regions; /* see ram_map.h; NULL on the PC */
};

struct baud {
    uint32_t rate;
    uint32_t setting; /* what the firmware reads for it */
};

struct usb_id {
    uint16_t vendor, product;
    const char *serial_start; /* where other devices have the same two; otherwise empty */
};

struct usb_ids {
    struct usb_id *items;
    size_t count;
};

/* Another program. Its words may hold placeholders: see docs/porting.md. */
struct program {
    const char **words;  /* ends in NULL; NULL if the board has no such program */
    const char *package; /* Debian's */
    const char *home;    /* where to get it, if it has no package */
};

struct board {
    const char *name, *chip, *cpu, *library;
    const char *folder;        /* where its firmware lies */
    const char *source_folder; /* with its board.mk: among the project's sources, or absolute */
    uint32_t ram_budget;       /* bytes for tracing; 0 on the PC */
    uint32_t clock;            /* Hz; 0 on the PC */
    double costs[4];           /* see COSTS in boards/cpu/cpus.mk */
    double cycles_a_unit;      /* of those */
    bool can_compact;          /* the compiler has slower options that make its firmware smaller */
    bool has_outbox;
    uint32_t flash_address;
    uint32_t uf2_family;   /* 0 unless its loader takes UF2 */
    uint32_t default_baud; /* 0 on the PC */
    struct baud *bauds;    /* rising, so the last is the best */
    size_t baud_count;
    struct usb_ids usb_ids;    /* of its own serial port, if it has one */
    const char *usb_product;   /* the name that this port must have too; or empty */
    struct usb_ids loader_ids; /* of its loader, if that takes the port's place */
    struct usb_ids probe_ids;  /* of the separate probes that can flash it */
    const char *drive;         /* the extension of the images that its drive takes; or empty */
    uint16_t universal_hex_id; /* 0 unless it is part of UNIVERSAL_BOARD */
    struct program emulator, flasher, fallback_flasher, chip_check;
    const char *chip_answer; /* a regular expression for a line that `chip_check` must print */
    struct build *builds;    /* the first is BOARD.elf */
    size_t build_count;
    const char *left_out; /* why the build made only some of them, or none; otherwise empty */
};

struct catalogue {
    struct board *boards; /* by name */
    size_t count;
    size_t left_out_count; /* boards without any firmware, which follow the `count` others */
    char *folder;
    struct json_t *manifests; /* owns the strings */
};

/* Reads the firmware that came with the running program, in lib/rayquilt/firmware. */
struct catalogue *catalogue_open(struct error *error);

/* One of the `builds` of a manifest that lies in `folder`. Its `set` points into the object. */
struct build catalogue_read_build(const struct board *board, const char *folder,
                                  const struct json_t *object);
void catalogue_free_build(struct build *build);

/* For an unknown name, the error lists the known ones. For a board left out, it says why. */
const struct board *catalogue_find(const struct catalogue *catalogue, const char *name,
                                   struct error *error);

/* The name for both versions of the micro:bit. */
#define UNIVERSAL_BOARD "microbit-any"
#define MOST_BOARDS_IN_A_SET 2

struct board_set {
    const struct board *boards[MOST_BOARDS_IN_A_SET];
    size_t count; /* 0 on failure */
};

/* The board of that name, or those that UNIVERSAL_BOARD stands for. */
struct board_set catalogue_find_set(const struct catalogue *catalogue, const char *name,
                                    struct error *error);

#endif
