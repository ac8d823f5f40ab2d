/* The scene words. To add one, write a function that reads its fields (fields.h), and give it a
 * row in a table: one of those below, or that of its shape in shapes/. */
#ifndef HOST_SCENE_FORMATS_LUA_WORDS_H
#define HOST_SCENE_FORMATS_LUA_WORDS_H

#include "host/scene/formats/lua/fields.h"
#include "host/scene/model/build.h"

struct word {
    const char *name;
    const char *fields; /* as for check_fields(); any other is refused before `read` is called */
    void (*read)(struct value call);
};

/* A vocabulary is a list of these, and ends with an empty one. */
struct word_table {
    const struct word *words;
    const char *returns; /* the type of what they all return, for annotations.c; or NULL */
};

/* The field that may be given alone and without its name, as in `mesh "vase.obj"`; or NULL. */
const char *unnamed_field(const struct word *word);

/* What word_shape() reads. */
#define SHAPE_FIELDS "material?: material"
#define MOVING_SHAPE_FIELDS SHAPE_FIELDS ", motion?: vector, name?: string"

/* What as_transform() reads. */
#define TRANSFORM_FIELDS "scale?: number, rotate?: vector, move?: vector"
#define STRETCHING_FIELDS "scale?: number|vector, rotate?: vector, move?: vector"

/* The field `name`, by which firmware may change a thing; NULL if it is not given. */
const char *word_name(struct value call);

#define MAX_SEED 1000000000

/* Each ends with an empty row. */
extern const struct word stage_words[];
extern const struct word material_words[];
extern const struct word pattern_words[];
extern const struct word weather_words[];
extern const struct word include_words[];

/* Zeroed room that lasts as long as the model. */
void *word_allocate(struct value call, size_t count, size_t size);

/* Makes the word return a handle. */
void word_return(struct value call, enum handle_kind kind, void *object);

/* Makes it return the values that it has pushed last. */
void word_return_values(struct value call, int count);

/* A shape that the word returns, with the call's `material` and `motion`. */
struct shape *word_shape(struct value call, enum shape_kind kind);

/* A shape that `user` holds `levels` deep, and that is now drawn only through its users. */
const struct shape *as_part(struct value value, struct shape *user, unsigned levels);

/* The same for a list of shapes, which may be left out. */
struct shape_list as_parts(struct value list, struct shape *user, unsigned levels);

/* From the call's `min` and `max`. */
struct box as_box(struct value call);

struct transform as_transform(struct value table, bool may_stretch);

typedef void *file_reader(struct model *model, const char *path, uint32_t option,
                          struct error *error);

/* What `read` makes of the named file, whose path starts at the scene's folder. A file that is
 * named again with the same `option`, which goes to `read`, is not read again. */
void *as_file(struct value name, file_reader *read, uint32_t option);

#endif
