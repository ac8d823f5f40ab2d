#include "host/boards/workshop.h"

#include "host/base/hash.h"
#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/boards/program.h"
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* make cannot spell a path with a space, so it reaches these by links in the workshop. */
static const char *const source_folders[] = {"boards", "core", "firmware", "linker"};

/* The order, in the words of boards/sets.mk */

static char *features_setting(const char *set, uint64_t features) {
    char *names = feature_list(features & ~RQ_CULLING);
    for (char *letter = names; *letter; letter++) {
        *letter = (char)(*letter == ',' ? ' ' : toupper((unsigned char)*letter));
    }
    char *setting =
        format_text("FEATURES_%s=%s%s", set, names, features & RQ_CULLING ? " CULLING" : "");
    free(names);
    return setting;
}

static char *pools_setting(const char *set, const struct capacity *capacity) {
    char *setting = format_text("POOLS_%s=", set);
    for (enum rq_pool pool = 0; pool < RQ_POOL_COUNT; pool++) {
        if (capacity->features & pool_names[pool].features) {
            char *shorter = setting;
            setting =
                format_text("%s %s=%u", shorter, pool_names[pool].macro, capacity->pools[pool]);
            free(shorter);
        }
    }
    return setting;
}

/* The folder */

static int compare_names(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static uint64_t hash_file(uint64_t hash, const char *path) {
    FILE *file = fopen(path, "re");
    char block[BUFSIZ];
    while (file && !feof(file) && !ferror(file)) {
        hash = hash_bytes(hash, block, fread(block, 1, sizeof block, file));
    }
    if (file) {
        fclose(file);
    }
    return hash;
}

/* What cannot be read is left for the compiler to report. `folder` may be absolute. */
static uint64_t hash_tree(uint64_t hash, const char *sources, const char *folder) {
    char *roots[] = {format_text("%s/%s", *folder == '/' ? "" : sources, folder), NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    for (const FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_F) {
            hash =
                hash_file(hash_bytes(hash, entry->fts_name, entry->fts_namelen), entry->fts_path);
        }
    }
    fts_close(tree);
    free(roots[0]);
    return hash;
}

static uint64_t hash_order(const struct workshop *workshop) {
    uint64_t hash = hash_tree(0, workshop->sources, workshop->board->source_folder);
    for (size_t i = 0; i < COUNT_OF(source_folders); i++) {
        hash = hash_tree(hash, workshop->sources, source_folders[i]);
    }
    for (size_t i = 0; i < WORKSHOP_SETTINGS; i++) {
        hash = hash_bytes(hash, workshop->settings[i], strlen(workshop->settings[i]));
    }
    return hash;
}

/* By the XDG Base Directory Specification, which ignores a relative path. */
static char *cache_folder(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    return cache && *cache == '/' ? format_text("%s/rayquilt", cache)
           : home && *home        ? format_text("%s/.cache/rayquilt", home)
                                  : NULL;
}

static bool make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

static bool lock_folder(struct workshop *workshop) {
    workshop->lock = open(workshop->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return workshop->lock >= 0 && flock(workshop->lock, LOCK_EX) == 0;
}

bool workshop_open(struct workshop *workshop, const struct board *board, const char *set,
                   const struct capacity *capacity, struct error *error) {
    *workshop = (struct workshop){
        .board = board,
        .settings = {format_text("BOARD=%s", board->name),
                     format_text("FOLDER=%s", board->source_folder), format_text("SETS=%s", set),
                     features_setting(set, capacity->features), pools_setting(set, capacity)},
        .sources = path_in_prefix("share/rayquilt"),
        .lock = -1,
    };
    if (!workshop->sources) {
        return fail(error, "the firmware's sources are not beside this program: run `make`, or "
                           "install rayquilt again");
    }
    char *cache = cache_folder();
    if (!cache) {
        return fail(error, "there is no place for a cache: set HOME or XDG_CACHE_HOME");
    }
    workshop->folder = format_text("%s/%s-%016" PRIx64, cache, board->name, hash_order(workshop));
    workshop->manifest_path = format_text("%s/%s.json", workshop->folder, board->name);
    workshop->log_path = format_text("%s/make.log", workshop->folder);
    free(cache);
    return (make_folders(workshop->folder) && lock_folder(workshop)) ||
           fail(error, "cannot use %s: %s. XDG_CACHE_HOME chooses another place", workshop->folder,
                strerror(errno));
}

void workshop_close(struct workshop *workshop) {
    if (workshop->lock >= 0) {
        close(workshop->lock);
    }
    for (size_t i = 0; i < WORKSHOP_SETTINGS; i++) {
        free(workshop->settings[i]);
    }
    free(workshop->sources);
    free(workshop->folder);
    free(workshop->manifest_path);
    free(workshop->log_path);
}

/* Making */

static void unlink_sources(const struct workshop *workshop) {
    for (size_t i = 0; i < COUNT_OF(source_folders); i++) {
        unlinkat(workshop->lock, source_folders[i], 0);
    }
}

static bool link_sources(const struct workshop *workshop, struct error *error) {
    bool linked = true;
    unlink_sources(workshop);
    for (size_t i = 0; linked && i < COUNT_OF(source_folders); i++) {
        char *target = format_text("%s/%s", workshop->sources, source_folders[i]);
        linked = symlinkat(target, workshop->lock, source_folders[i]) == 0 ||
                 fail(error, "cannot write in %s: %s", workshop->folder, strerror(errno));
        free(target);
    }
    return linked;
}

/* make takes every variable for a setting, so it gets only those that programs need to run. */
static char **bare_environment(void) {
    static const char *const kept[] = {"PATH", "LD_LIBRARY_PATH", "HOME", "TMPDIR"};
    char **variables = allocate(COUNT_OF(kept) + 1, sizeof *variables);
    for (size_t i = 0, count = 0; i < COUNT_OF(kept); i++) {
        const char *value = getenv(kept[i]);
        if (value) {
            variables[count++] = format_text("%s=%s", kept[i], value);
        }
    }
    return variables;
}

/* Gives 0, or the cause of the failure. */
static int start_make(const struct workshop *workshop, pid_t *child) {
    char *const *settings = workshop->settings;
    char *words[] = {"make",      "--always-make", "--file=boards/firmware.mk",
                     "OUT=.",     "LENIENT=1",     "EMULATOR_PROGRAM=",
                     settings[0], settings[1],     settings[2],
                     settings[3], settings[4],     NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, workshop->log_path,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    /* make inherits the lock, and so holds it to its end even if the tool is killed. */
    posix_spawn_file_actions_adddup2(&actions, workshop->lock, workshop->lock);
    posix_spawn_file_actions_addfchdir_np(&actions, workshop->lock);
    char **variables = bare_environment();
    int cause = posix_spawnp(child, words[0], &actions, NULL, words, variables);
    program_free_words(variables);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool workshop_make(const struct workshop *workshop, struct error *error) {
    if (!link_sources(workshop, error)) {
        return false;
    }
    pid_t child;
    int cause = start_make(workshop, &child);
    int status = cause ? -1 : program_wait(child);
    unlink_sources(workshop);
    if (cause) {
        return fail(error, "cannot start make: %s%s", strerror(cause),
                    cause == ENOENT ? "; on Debian or Ubuntu, `apt install make python3`" : "");
    }
    return status == 0 ||
           fail(error, "make failed, and %s says why. It needs python3 too", workshop->log_path);
}
