#include "host/flash/flash.h"

#include "host/base/text.h"
#include "host/flash/drive.h"
#include "host/flash/flasher.h"

#define DEFAULT_TIMEOUT 30

/* Where a board has both, a mounted drive needs no other program and a flasher no mounting. */
static bool takes_flasher(const struct target *target) {
    return target->board->flasher.words &&
           !(*target->board->drive && target->device && target->device->mount);
}

static void rehearse(const struct target *target) {
    if (!takes_flasher(target)) {
        drive_print(target);
        return;
    }
    if (*target->board->drive) {
        say("once its drive is mounted, the image is copied there instead");
    }
    flasher_print(target);
}

static bool run_flashers(struct target_list *list) {
    for (struct target *target = list->targets; target < list->targets + list->count; target++) {
        if (takes_flasher(target) && !flasher_run(target)) {
            return false;
        }
    }
    return true;
}

static bool report(const struct target_list *list, struct error *error) {
    size_t failures = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct target *target = &list->targets[i];
        const char *name = target->name ? target->name : "";
        if (target->flashed) {
            say("flashed %s%s%s with the firmware '%s'", target->board->name, *name ? " on " : "",
                name, target->image->build->set);
            continue;
        }
        failures++;
        fail(error, "%s%s%s", name, *name ? ": " : "", target->trouble.text);
        if (list->count > 1) {
            say("%s", error->text);
            fail(error, "%zu of %zu boards could not be flashed", failures, list->count);
        }
    }
    return failures == 0;
}

static bool flash_targets(struct target_list *list, const struct flash_request *request,
                          struct error *error) {
    if (request->dry_run) {
        for (size_t i = 0; i < list->count; i++) {
            rehearse(&list->targets[i]);
        }
        return true;
    }
    double timeout = request->timeout > 0 ? request->timeout : DEFAULT_TIMEOUT;
    return run_flashers(list) && drives_copy(list, timeout)
               ? report(list, error)
               : fail(error, "flashing was interrupted");
}

bool flash_boards(const struct flash_request *request, struct error *error) {
    struct usb_list usb = usb_find_all();
    struct target_list list;
    bool done = targets_find(&list, request, &usb, error) && flash_targets(&list, request, error);
    targets_free(&list);
    usb_free(&usb);
    return done;
}
