/* A board's drive is a pretence: what is written to it goes into the chip, and then the drive goes
 * away. DAPLink and J-Link bring it back without our file, and with a FAIL.TXT if they refused it.
 * A Pico's loader starts the new firmware instead, or else stays. */
#include "host/flash/drive.h"

#include "host/base/clock.h"
#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/boards/image_formats.h"
#include "host/flash/shell.h"
#include "host/link/serial.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define FILE_STEM "rayquilt."
#define AUTOMOUNT_SECONDS 3 /* a desktop has mounted a new drive by then */

static const struct timespec between_rounds = {.tv_nsec = 100000000};

enum stage {
    FINISHED,
    AWAITING_DRIVE,
    WRITING,
    AWAITING_VERDICT
};

struct copy {
    struct target *target;
    enum stage stage;
    double since; /* when the stage began */
    bool advised;
    FILE *file;
    int write_error; /* an errno. It may only mean that the drive left as soon as it had all */
};

static void enter(struct copy *copy, enum stage stage) {
    copy->stage = stage;
    copy->since = clock_seconds();
}

static bool has_loader(const struct board *board) {
    return board->loader_ids.count > 0;
}

/* Whether the device is in the state in which it takes an image. */
static bool offers_drive(const struct usb_device *device, const struct board *board) {
    return device && (has_loader(board) ? usb_matches(device, &board->loader_ids)
                                        : usb_is_board(device, board));
}

void drive_print(const struct target *target) {
    const struct usb_device *device = target->device;
    if (device && !offers_drive(device, target->board)) {
        say("first, %s would be sent to its loader", target->name);
    }
    char *file = format_text("image.%s", target->board->drive);
    char *command = shell_command(
        (const char *[]){"cp", file, device && device->mount ? device->mount : "DRIVE", NULL});
    puts(command);
    free(command);
    free(file);
}

/* Before */

static void begin(struct copy *copy) {
    struct target *target = copy->target;
    if (offers_drive(target->device, target->board) ||
        serial_touch(target->device->ports[0], &target->trouble)) {
        enter(copy, AWAITING_DRIVE);
    }
}

static void explain_no_drive(struct target *target, const struct usb_device *device,
                             struct error *error) {
    if (offers_drive(device, target->board) && device->disk) {
        fail(error,
             "its drive is not mounted: open it in a file manager, or run `udisksctl mount "
             "-b %1$s` or `sudo mount -o uid=$USER %1$s /mnt`",
             device->disk);
    } else if (has_loader(target->board)) {
        fail(error, "its loader's drive did not appear: hold the BOOTSEL button down while you "
                    "plug it in, and flash again");
    } else {
        fail(error, "its drive did not appear: plug it in again");
    }
}

/* The kernel is only told to start writing, so that many drives are at work together. */
static void start_writing(struct copy *copy, const char *mount) {
    struct target *target = copy->target;
    char *path = format_text("%s/" FILE_STEM "%s", mount, target->board->drive);
    copy->file = fopen(path, "we");
    if (copy->file) {
        image_write(target->image, image_format_of(path), copy->file);
        copy->write_error = fflush(copy->file) != 0 || ferror(copy->file) ? errno : 0;
        sync_file_range(fileno(copy->file), 0, 0, SYNC_FILE_RANGE_WRITE);
    } else {
        fail(&target->trouble, "cannot write %s: %s. Mount the drive again, as yourself", path,
             strerror(errno));
    }
    enter(copy, copy->file ? WRITING : FINISHED);
    free(path);
}

static void await_drive(struct copy *copy, const struct usb_device *device, double waited,
                        double timeout) {
    struct target *target = copy->target;
    bool offered = offers_drive(device, target->board);
    if (offered && device->mount) {
        start_writing(copy, device->mount);
    } else if (waited > timeout) {
        explain_no_drive(target, device, &target->trouble);
        enter(copy, FINISHED);
    } else if (offered && device->disk && waited > AUTOMOUNT_SECONDS && !copy->advised) {
        struct error advice;
        explain_no_drive(target, device, &advice);
        say("waiting for %s, since %s", target->name, advice.text);
        copy->advised = true;
    }
}

static void finish_writing(struct copy *copy) {
    if (fsync(fileno(copy->file)) != 0 && !copy->write_error) {
        copy->write_error = errno;
    }
    fclose(copy->file);
    enter(copy, AWAITING_VERDICT);
}

/* After */

static void quote_failure(struct target *target, const char *mount, const char *name) {
    char text[256] = "";
    char *path = format_text("%s/%s", mount, name);
    FILE *file = fopen(path, "re");
    fail(&target->trouble, "the board refused the image, and its %s says:", name);
    while (file && fgets(text, sizeof text, file)) {
        fail(&target->trouble, "%s\n%.*s", target->trouble.text, (int)strcspn(text, "\r\n"), text);
    }
    if (file) {
        fclose(file);
    }
    free(path);
}

static void blame_writing(const struct copy *copy) {
    fail(&copy->target->trouble, "cannot write to its drive: %s", strerror(copy->write_error));
}

/* False until the drive is back. An empty folder is what an unmounted drive leaves behind, and as
 * long as our file is there, a FAIL.TXT is about an earlier one. */
static bool read_verdict(const struct copy *copy, const char *mount) {
    bool has_files = false, has_ours = false;
    char failure[sizeof "FAIL.TXT"] = "";
    DIR *folder = opendir(mount);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        has_files |= entry->d_name[0] != '.';
        has_ours |= strncasecmp(entry->d_name, FILE_STEM, strlen(FILE_STEM)) == 0;
        if (strcasecmp(entry->d_name, "FAIL.TXT") == 0) {
            memcpy(failure, entry->d_name, sizeof failure);
        }
    }
    closedir(folder);
    if (!has_files || has_ours) {
        return false;
    }
    if (*failure) {
        quote_failure(copy->target, mount, failure);
    } else if (copy->write_error) {
        blame_writing(copy);
    } else {
        copy->target->flashed = true;
    }
    return true;
}

static void do_without_verdict(const struct copy *copy, const struct usb_device *device) {
    struct target *target = copy->target;
    if (copy->write_error) {
        blame_writing(copy);
    } else if (has_loader(target->board)) {
        fail(&target->trouble, "%s: plug it in again, and see whether `rayquilt ports` lists it",
             offers_drive(device, target->board)
                 ? "its loader did not start the image"
                 : "it took the image, but its port did not appear");
    } else if (!device) {
        fail(&target->trouble, "it was unplugged before it had answered");
    } else {
        say("the drive of %s was not mounted anew, so its answer is unknown: if the board stays "
            "silent, mount it again and look for a FAIL.TXT",
            target->name);
        target->flashed = true;
    }
}

static void await_verdict(struct copy *copy, const struct usb_device *device, bool overdue) {
    struct target *target = copy->target;
    bool runs = device && usb_is_board(device, target->board);
    if (runs && has_loader(target->board)) {
        target->flashed = true;
    } else if (!runs || !device->mount || !read_verdict(copy, device->mount)) {
        if (!overdue) {
            return;
        }
        do_without_verdict(copy, device);
    }
    enter(copy, FINISHED);
}

/* Takes each copy one step further, and tells whether any is unfinished. The time is read before
 * the devices, so that a slow write to one drive makes no other seem late. */
static bool make_round(struct copy *copies, size_t count, double timeout) {
    double time = clock_seconds();
    struct usb_list usb = usb_find_all();
    bool busy = false;
    for (struct copy *copy = copies; copy < copies + count; copy++) {
        const struct usb_device *device = usb_at(&usb, copy->target->device->folder);
        double waited = time - copy->since;
        if (copy->stage == AWAITING_DRIVE) {
            await_drive(copy, device, waited, timeout);
        } else if (copy->stage == WRITING) {
            finish_writing(copy);
        } else if (copy->stage == AWAITING_VERDICT) {
            await_verdict(copy, device, waited > timeout);
        }
        busy |= copy->stage != FINISHED;
    }
    usb_free(&usb);
    return busy;
}

bool drives_copy(struct target_list *list, double timeout) {
    struct copy *copies = NULL;
    size_t count = 0;
    for (struct target *target = list->targets; target < list->targets + list->count; target++) {
        if (*target->board->drive && !target->flashed) {
            struct copy *copy = APPEND(copies, count);
            copy->target = target;
            begin(copy);
        }
    }
    bool undisturbed = true;
    while (undisturbed && count > 0 && make_round(copies, count, timeout)) {
        undisturbed = nanosleep(&between_rounds, NULL) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (copies[i].stage == WRITING) {
            finish_writing(&copies[i]);
        }
    }
    free(copies);
    return undisturbed;
}
