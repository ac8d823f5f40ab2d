/* Reads the fields of a scene word, as in `as_number(field(call, "radius"), POSITIVE)`.
 *
 * A reader returns a good result or does not return: it stops the script with a message that names
 * file, line, word and field. pcall cannot catch that, so no mistake is ever ignored. */
#ifndef HOST_SCENE_FORMATS_LUA_FIELDS_H
#define HOST_SCENE_FORMATS_LUA_FIELDS_H

#include <stdnoreturn.h>

#include "host/scene/confine/limits.h"
#include "host/scene/formats/lua/sandbox.h"
#include "host/scene/model/model.h"

enum {
    VALUE_MAX_STEPS = 5
};

/* The way from a word's table to something in it, such as `copies[2].move`. It holds nothing on
 * Lua's stack, so it can be kept and read in any order. */
struct value {
    struct script *script;
    lua_State *lua;
    const char *word;
    uint64_t *hash; /* of all that is read; or NULL */
    size_t step_count;
    struct step {
        const char *name; /* NULL for an item of a list */
        size_t index;
    } steps[VALUE_MAX_STEPS];
};

struct range {
    double least, most;
    bool above_least, below_most; /* whether the bound itself is left out */
};

#define BETWEEN(low, high) ((struct range){.least = (low), .most = (high)})
#define ANY_NUMBER BETWEEN(-READ_MAX_NUMBER, READ_MAX_NUMBER)
#define NOT_NEGATIVE BETWEEN(0, READ_MAX_NUMBER)
#define POSITIVE ((struct range){.most = READ_MAX_NUMBER, .above_least = true})

struct value field(struct value table, const char *name);
struct value item(struct value list, size_t index); /* from 0 */
bool is_given(struct value value);
bool is_table(struct value value);

/* Pushes the value, and gives its Lua type. */
int push_value(struct value value);

/* Adds to the hash what a word learns in another way than through push_value(). */
void hash_read(struct value value, const void *bytes, size_t size);

/* The message reads on from the value's name: "must be ...". */
noreturn void refuse(struct value value, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Refuses a value for not being `wanted`, such as "a number", and says what it is. */
noreturn void refuse_as_not(struct value value, const char *wanted);

/* Requires a table with no other fields than these. They are written as the Lua language server
 * writes the type of a table: "points: vector[], depth?: integer", where `?` may be left out. */
void check_fields(struct value table, const char *fields);

/* Of the first of them, with its type; and those that follow it. */
size_t field_length(const char *fields);
const char *next_field(const char *fields);

/* Pushes "points, depth" for those. */
const char *push_field_names(lua_State *lua, const char *fields);

/* Requires a list of so many `items`, such as "points", and gives their number. */
size_t list_length(struct value list, size_t least, size_t most, const char *items);

double as_number(struct value value, struct range range);
unsigned as_whole(struct value value, unsigned least, unsigned most);
vec3 as_vector(struct value value);
vec3 as_direction(struct value value); /* not zero; comes back with length 1 */
vec3 as_color(struct value value);     /* at least 0; also one number, or "#rrggbb" */
const char *as_text(struct value value);

/* The same for fields that may be left out. */
bool boolean_or(struct value value, bool otherwise);
double number_or(struct value value, struct range range, double otherwise);
unsigned whole_or(struct value value, unsigned least, unsigned most, unsigned otherwise);
vec3 vector_or(struct value value, vec3 otherwise);
vec3 color_or(struct value value, vec3 otherwise);

/* 0 for the text `first`, and 1 for `second`. */
unsigned either_or(struct value value, const char *first, const char *second, unsigned otherwise);

/* Handles are what words return, and what other words take. */
enum handle_kind {
    HANDLE_PAINT,
    HANDLE_MATERIAL,
    HANDLE_SHAPE
};

/* What the words of one script share. */
struct script {
    struct model *model;
    bool has_camera, has_sky_color, has_horizon;
    struct made_shape **shapes;
    size_t shape_count;
    struct {
        enum handle_kind kind;
        void *object;
        int values; /* on the stack, if there is no object */
    } result;       /* of the word that is being read */
};

void push_handle(struct value call, enum handle_kind kind, void *object);
bool is_handle(struct value value, enum handle_kind kind);
void *as_handle(struct value value, enum handle_kind kind);

#endif
