/* The PC as a board: `native.elf [-p POOL_BYTES] [SCENE.bin]`. Standard input and output are its
 * serial line, and the file is its flash. With the pool of a small board, it pages as that would.
 * It ends when the line closes. */
#include "firmware/board.h"
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const rq_scene blank;
static const rq_scene *scene = &blank;
static uint32_t scene_room = sizeof blank;
static uint32_t pool[POOL_SIZE / sizeof(uint32_t)];
static unsigned long pool_bytes = sizeof pool;

static void load_scene(const char *path) {
    int file = open(path, O_RDONLY);
    struct stat status;
    if (file < 0 || fstat(file, &status) < 0) {
        err(EXIT_FAILURE, "%s", path);
    }
    if (status.st_size >= (off_t)sizeof blank) {
        scene_room = (uint32_t)status.st_size;
        scene = mmap(NULL, scene_room, PROT_READ, MAP_PRIVATE, file, 0);
        if (scene == MAP_FAILED) {
            err(EXIT_FAILURE, "%s", path);
        }
    }
    close(file);
}

static void flush(void) {
    if (fflush(stdout) != 0) {
        exit(EXIT_SUCCESS);
    }
}

/* Whether the coarse clock has moved on, which it does every few milliseconds. A system call for
 * each byte or tile would cost more than the tracing. */
static bool has_ticked(long *last_tick) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    bool ticked = now.tv_nsec != *last_tick;
    *last_tick = now.tv_nsec;
    return ticked;
}

void board_start(void) {
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
}

uint8_t board_receive(void) {
    flush();
    int byte = getchar_unlocked();
    if (byte == EOF) {
        exit(EXIT_SUCCESS);
    }
    return (uint8_t)byte;
}

bool board_can_receive(void) {
    static long last_tick;
    return has_ticked(&last_tick) &&
           poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

/* A full buffer can be minutes away, so bytes leave at every tick. */
void board_send(uint8_t byte) {
    static long last_tick;
    putchar_unlocked(byte);
    if (has_ticked(&last_tick)) {
        flush();
    }
}

const rq_scene *board_scene(void) {
    return scene;
}

uint32_t board_scene_room(void) {
    return scene_room;
}

void *board_pool(void) {
    return pool;
}

uint32_t board_pool_size(void) {
    return (uint32_t)pool_bytes;
}

uint16_t board_stack_used(void) {
    return 0;
}

int main(int argc, char **argv) {
    char *rest = "";
    int option = getopt(argc, argv, "p:");
    if (option == 'p') {
        pool_bytes = strtoul(optarg, &rest, 10);
    }
    if (option == '?' || *rest || pool_bytes > sizeof pool || argc > optind + 1) {
        errx(2, "usage: %s [-p POOL_BYTES] [SCENE.bin]", argv[0]);
    }
    if (optind < argc) {
        load_scene(argv[optind]);
    }
    board_start();
    firmware_main();
    return EXIT_SUCCESS;
}
