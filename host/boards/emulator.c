#include "host/boards/emulator.h"

#include "host/boards/program.h"
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool start_on_image(struct emulator *emulator, const struct build *build,
                           const struct flash_image *image, struct error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        return fail(error, "cannot make a line for %s: %s", build->board->name, strerror(errno));
    }
    /* QEMU's SiFive UART drops what does not fit, and each lone byte counts as several hundred. */
    int most = INT_MAX;
    setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &most, sizeof most);

    struct launch launch = {.program = &build->board->emulator, .build = build, .line = ends[1]};
    pid_t process = program_start(&launch, image, error);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    *emulator = (struct emulator){.line = ends[0], .process = process};
    return true;
}

bool emulator_start(struct emulator *emulator, const struct build *build, const rq_scene *scene,
                    struct error *error) {
    *emulator = (struct emulator){.line = -1};
    if (!build->board->emulator.words) {
        return fail(error, "%s has no emulator: connect a real one with --port",
                    build->board->name);
    }
    struct flash_image *image = image_build(build, scene, 0, error);
    bool started = image && start_on_image(emulator, build, image, error);
    image_free(image);
    return started;
}

void emulator_stop(struct emulator *emulator) {
    if (emulator->process > 0) {
        kill(emulator->process, SIGKILL);
        program_wait(emulator->process);
        emulator->process = 0;
    }
}
