#include "host/cli/commands.h"

#include "host/base/memory.h"
#include "host/cli/flags.h"

#define SCENE_FLAGS (FLAG(DEFINE) | FLAG(UP) | FLAG(VIEW) | FLAG(TRIANGLES))
#define SAMPLING_FLAGS (FLAG(SAMPLES) | FLAG(ANTIALIAS) | FLAG(NOISE))
#define JOB_FLAGS (FLAG(SIZE) | SAMPLING_FLAGS)
#define FIRMWARE_FLAGS (FLAG(BOARD) | SAMPLING_FLAGS | FLAG(TAILOR))
#define LINK_FLAGS (FLAG(EMULATE) | FLAG(PORT) | FLAG(BAUD))
#define FLASH_FLAGS (FLAG(FLASH) | FLAG(TAILOR) | FLAG(PROGRAMMER) | FLAG(OSCCAL))
#define BROKER_FLAGS (FLAG(BROKER) | FLAG(CA_FILE) | FLAG(PASSWORD_FILE))
#define SAFETY_FLAGS (FLAG(QUILT) | FLAG(RESTART) | FLAG(TIMEOUT) | FLAG(AUDIT))
#define VIEW_FLAGS (FLAG(SERVE) | FLAG(REPORT) | FLAG(LOG_WIRE) | FLAG(QUIET))

const struct command commands[] = {
    {
        .name = "render",
        .summary = "trace a scene on real or emulated boards",
        .usage = "SCENE -o OUT.png|.ppm|.gif [OPTION]...",
        .details = "With no board named, it emulates the smallest that holds the scene. After an\n"
                   "interruption, the same command resumes.\n\n"
                   "  rayquilt render sphereflake -o flake.png\n"
                   "  rayquilt render room.lua -o room.png -p '/dev/ttyACM*' --serve 8080\n"
                   "  rayquilt render room.lua --watch --emulate native --serve 8080\n"
                   "  rayquilt render flight.lua --frames all -o flight.gif\n",
        .operand = "a scene",
        .needs_boards = true,
        .flags = FLAG(OUTPUT) | SCENE_FLAGS | JOB_FLAGS | FLAG(FRAMES) | LINK_FLAGS | FLASH_FLAGS |
                 BROKER_FLAGS | SAFETY_FLAGS | VIEW_FLAGS | FLAG(FPS) | FLAG(WATCH),
        .required = FLAG(OUTPUT),
        .extensions = {".png", ".ppm", ".gif"},
        .run = run_render,
    },
    {
        .name = "image",
        .summary = "put firmware and scene in one flashable file",
        .usage = "SCENE --board BOARD [--baud N] -o OUT.hex|.bin|.uf2",
        .details =
            "One image serves every picture size. The board microbit-any gives one .hex for\n"
            "both versions of the micro:bit.\n\n"
            "  rayquilt image sphereflake --board microbit-any -o flake.hex\n",
        .operand = "a scene",
        .needs_boards = true,
        .flags = FLAG(OUTPUT) | SCENE_FLAGS | FIRMWARE_FLAGS | FLAG(BAUD) | FLAG(OSCCAL),
        .required = FLAG(OUTPUT) | FLAG(BOARD),
        .extensions = {".hex", ".bin", ".uf2"},
        .run = run_image,
    },
    {
        .name = "flash",
        .summary = "put firmware and scene on a board, or on all of a kind",
        .usage = "SCENE --board BOARD [OPTION]...",
        .details = "It flashes each board that -p names, or else the only one that is plugged in.\n"
                   "A plain serial adapter may lead to anything, so it is used only when named.\n\n"
                   "  rayquilt flash sphereflake --board pico\n"
                   "  rayquilt flash sphereflake --board microbit-any -p auto\n"
                   "  rayquilt flash sphereflake --board nano -p /dev/ttyUSB0\n",
        .operand = "a scene",
        .needs_boards = true,
        .flags = SCENE_FLAGS | FIRMWARE_FLAGS | FLAG(BAUD) | FLAG(PORT) | FLAG(PROGRAMMER) |
                 FLAG(OSCCAL) | FLAG(TIMEOUT) | FLAG(DRY_RUN),
        .required = FLAG(BOARD),
        .run = run_flash,
    },
    {
        .name = "info",
        .summary = "show a scene's bytes and features, and the boards that fit",
        .usage = "SCENE [OPTION]...",
        .details = "With --tailor it compiles for every board, which takes seconds each, unless\n"
                   "--board names one.\n\n"
                   "  rayquilt info tiny --tailor --board uno\n",
        .operand = "a scene",
        .needs_boards = true,
        .flags = SCENE_FLAGS | FIRMWARE_FLAGS | FLAG(SIZE) | FLAG(JSON),
        .run = run_info,
    },
    {
        .name = "explain",
        .summary = "show every ray of one pixel, and what it met",
        .usage = "SCENE --pixel X,Y [OPTION]...",
        .details = "Places are in the scene's own units, and light in shares of white.\n\n"
                   "  rayquilt explain four-spheres --pixel 48,32 --size 96x64\n",
        .operand = "a scene",
        .flags = SCENE_FLAGS | FLAG(PIXEL) | JOB_FLAGS | FLAG(FRAMES) | FLAG(JSON),
        .required = FLAG(PIXEL),
        .run = run_explain,
    },
    {
        .name = "compile",
        .summary = "write scene and job as C data, for your own firmware",
        .usage = "SCENE -o OUT.h|.bin [OPTION]...",
        .details = "The header defines OUT_scene and OUT_job, for rq_start() of rayquilt.h.\n"
                   "With --frames, OUT_frames has a scene and a camera for each of them.\n"
                   "A .bin is the scene alone, for rq_page_scene() to read from a card.\n\n"
                   "  rayquilt compile sphereflake --size 128x64 -o flake.h\n",
        .operand = "a scene",
        .flags = FLAG(OUTPUT) | SCENE_FLAGS | JOB_FLAGS | FLAG(FRAMES),
        .required = FLAG(OUTPUT),
        .extensions = {".h", ".bin"},
        .run = run_compile,
    },
    {
        .name = "page",
        .summary = "write one file that traces a scene in a browser",
        .usage = "SCENE -o OUT.html [OPTION]...",
        .details = "The file works from disk, with no network. It offers each board's image, and\n"
                   "collects tiles from boards where the browser has Web Serial.\n\n"
                   "  rayquilt page sphereflake -o flake.html\n",
        .operand = "a scene",
        .needs_boards = true,
        .flags = FLAG(OUTPUT) | SCENE_FLAGS | JOB_FLAGS,
        .required = FLAG(OUTPUT),
        .extensions = {".html"},
        .run = run_page,
    },
    {
        .name = "export",
        .summary = "write a stored quilt as a picture, finished or not",
        .usage = "FILE.quilt -o OUT.png|.ppm|.gif",
        .details = "Missing tiles are transparent in a PNG, and black in a PPM or a GIF.\n",
        .operand = "a quilt",
        .flags = FLAG(OUTPUT) | FLAG(FPS) | FLAG(QUIET),
        .required = FLAG(OUTPUT),
        .extensions = {".png", ".ppm", ".gif"},
        .run = run_export,
    },
    {
        .name = "station",
        .summary = "offer this machine's boards to renders elsewhere",
        .usage = "[SCENE] --broker URL [OPTION]...",
        .details = "It runs until interrupted. With no board named, it watches for USB boards.\n"
                   "Emulated boards start with SCENE, or else get each scene by upload.\n\n"
                   "  rayquilt station --broker mqtt://teacher.local/class --name desk-3\n",
        .operand = "a scene",
        .operand_optional = true,
        .needs_boards = true,
        .flags = SCENE_FLAGS | LINK_FLAGS | BROKER_FLAGS | FLAG(NAME) | FLAG(QUIET),
        .required = FLAG(BROKER),
        .run = run_station,
    },
    {
        .name = "boards",
        .summary = "list the boards that there is firmware for",
        .usage = "[--json]",
        .needs_boards = true,
        .flags = FLAG(JSON),
        .run = run_boards,
    },
    {
        .name = "ports",
        .summary = "list the USB serial ports of this machine",
        .usage = "[--json]",
        .needs_boards = true,
        .flags = FLAG(JSON),
        .run = run_ports,
    },
    {
        .name = "scenes",
        .summary = "list the bundled scenes",
        .usage = "[--json]",
        .flags = FLAG(JSON),
        .run = run_scenes,
    },
    {
        .name = "annotations",
        .summary = "describe the scene words to the Lua language server",
        .usage = "> rayquilt.d.lua",
        .details =
            "With this file beside your scenes, an editor completes and checks their words.\n",
        .run = run_annotations,
    },
};

const size_t command_count = COUNT_OF(commands);
