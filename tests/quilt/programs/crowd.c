/* crowd simulate|serve SCENE COUNT SLOWEST FASTEST SIDE
 *
 * Replicas of mixed pace, in tiles a second. `simulate` renders SIDE x SIDE pixels with them in
 * simulated time, and prints the seconds and their busy share. `serve` prints a loopback port and a
 * pace for each, and answers there in real time until it is killed. */
#include "host/base/memory.h"
#include "host/scene/scene.h"
#include "tests/quilt/simulator.h"
#include <err.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define STEP_MICROSECONDS 1000

static void simulate(const struct traits *traits, unsigned count, uint16_t side) {
    struct simulator simulator;
    simulator_open(&simulator, 2, 1);
    simulator_begin(&simulator, traits->flash, side, side);
    for (unsigned index = 0; index < count; index++) {
        simulator_add(&simulator, traits[index]);
    }
    if (!simulator_run(&simulator, 3600) || !simulator_is_true(&simulator)) {
        errx(EXIT_FAILURE, "the picture is wrong");
    }
    printf("%f %f\n", simulator.now, simulator_busy_share(&simulator));
    simulator_close(&simulator);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int listen_on_loopback(unsigned *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, &address, size) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, &address, &size) != 0) {
        err(EXIT_FAILURE, "cannot listen");
    }
    *port = ntohs(address.sin_port);
    return listener;
}

/* A listener gives way to its one connection, and the replica starts then. */
static void attend(struct pollfd *end, struct replica *replica, const struct traits *traits,
                   double now) {
    uint8_t bytes[4096];
    if (end->revents && !replica->chip.flash) {
        int line = accept(end->fd, NULL, NULL);
        close(end->fd);
        end->fd = line;
        setsockopt(line, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        replica_start(replica, traits, (unsigned)line);
    } else if (end->revents) {
        ssize_t count = read(end->fd, bytes, sizeof bytes);
        if (count > 0) {
            replica_hear(replica, bytes, (size_t)count, now);
        } else {
            close(end->fd);
            end->fd = -1;
        }
    }
    size_t count = replica_speak(replica, bytes, sizeof bytes, now);
    if (count > 0) {
        send(end->fd, bytes, count, MSG_NOSIGNAL);
    }
}

__attribute__((noreturn)) static void serve(const struct traits *traits, unsigned count) {
    struct pollfd *ends = allocate(count, sizeof *ends);
    struct replica *replicas = allocate(count, sizeof *replicas);
    for (unsigned index = 0, port; index < count; index++) {
        ends[index] = (struct pollfd){.fd = listen_on_loopback(&port), .events = POLLIN};
        printf("%u %f\n", port, 1 / traits_seconds_a_tile(&traits[index]));
    }
    fflush(stdout);
    for (;; usleep(STEP_MICROSECONDS)) {
        poll(ends, count, 0);
        double now = seconds_now();
        for (unsigned index = 0; index < count; index++) {
            attend(&ends[index], &replicas[index], &traits[index], now);
        }
    }
}

int main(int argc, char **argv) {
    struct error error = {"usage: crowd simulate|serve SCENE COUNT SLOWEST FASTEST SIDE"};
    struct scene *scene = argc == 7 ? scene_load(argv[2], 1, &error) : NULL;
    if (!scene) {
        errx(EXIT_FAILURE, "%s", error.text);
    }
    unsigned count = (unsigned)strtoul(argv[3], NULL, 10);
    struct traits *traits = allocate(count, sizeof *traits);
    for (unsigned index = 0; index < count; index++) {
        traits[index] = mixed_traits(scene->compiled, index, count, strtod(argv[4], NULL),
                                     strtod(argv[5], NULL));
    }
    if (strcmp(argv[1], "serve") == 0) {
        serve(traits, count);
    }
    simulate(traits, count, (uint16_t)strtoul(argv[6], NULL, 10));
    free(traits);
    scene_free(scene);
    return EXIT_SUCCESS;
}
