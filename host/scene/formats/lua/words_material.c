/* The words for materials, and for the patterns that stand in for their colour. */
#include "host/scene/formats/image/image_file.h"
#include "host/scene/formats/lua/words.h"

static struct paint *word_paint(struct value call, enum paint_kind kind) {
    struct paint *paint = word_allocate(call, 1, sizeof *paint);
    paint->kind = kind;
    paint->size = number_or(field(call, "size"), POSITIVE, 1);
    word_return(call, HANDLE_PAINT, paint);
    return paint;
}

static struct paint *word_two_colors(struct value call, enum paint_kind kind) {
    struct paint *paint = word_paint(call, kind);
    struct value colors = field(call, "colors");
    list_length(colors, 2, 2, "colours");
    paint->colors[0] = as_color(item(colors, 0));
    paint->colors[1] = as_color(item(colors, 1));
    return paint;
}

static void read_checker(struct value call) {
    word_two_colors(call, PAINT_CHECKER);
}

static void read_marble(struct value call) {
    struct paint *paint = word_two_colors(call, PAINT_MARBLE);
    paint->turbulence = number_or(field(call, "turbulence"), BETWEEN(0, 8), 1);
}

static void read_wood(struct value call) {
    struct paint *paint = word_two_colors(call, PAINT_WOOD);
    paint->turbulence = number_or(field(call, "turbulence"), BETWEEN(0, 8), 0.5);
}

static void *load_image(struct model *model, const char *path, uint32_t option,
                        struct error *error) {
    (void)option;
    return image_file_read(model, path, error);
}

static void read_texture(struct value call) {
    struct paint *paint = word_paint(call, PAINT_IMAGE);
    paint->colors[0] = vec(1, 1, 1);
    paint->image = *(const struct bitmap *)as_file(field(call, "file"), load_image, 0);
}

static void read_emission(struct value call, struct material *material) {
    material->emit = color_or(field(call, "emit"), material->emit);
    struct value profile = field(call, "emit_profile");
    if (!is_given(profile)) {
        return;
    }
    if (!is_given(field(call, "emit"))) {
        refuse(profile, "shapes the light of `emit`, which is missing");
    }
    size_t count = list_length(profile, 2, READ_MAX_PROFILE, "factors");
    double *factors = word_allocate(call, count, sizeof *factors);
    for (size_t i = 0; i < count; i++) {
        factors[i] = as_number(item(profile, i), BETWEEN(0, 1));
    }
    material->emit_profile = factors;
    material->emit_profile_count = count;
}

/* A material that the word returns, with the call's `color`. */
static struct material *word_material(struct value call, enum bsdf bsdf) {
    struct material *material = word_allocate(call, 1, sizeof *material);
    *material = default_material;
    material->bsdf = bsdf;
    struct value color = field(call, "color");
    if (is_handle(color, HANDLE_PAINT)) {
        material->paint = *(const struct paint *)as_handle(color, HANDLE_PAINT);
    } else {
        material->paint.colors[0] = color_or(color, material->paint.colors[0]);
    }
    word_return(call, HANDLE_MATERIAL, material);
    return material;
}

static void read_material(struct value call) {
    struct material *material = word_material(call, BSDF_MIXED);
    material->diffuse = number_or(field(call, "diffuse"), NOT_NEGATIVE, material->diffuse);
    material->specular = number_or(field(call, "specular"), NOT_NEGATIVE, material->specular);
    material->shine = number_or(field(call, "shine"), NOT_NEGATIVE, material->shine);
    material->reflect = number_or(field(call, "reflect"), NOT_NEGATIVE, material->specular);
    material->transmit = number_or(field(call, "transmit"), NOT_NEGATIVE, material->transmit);
    material->ior = number_or(field(call, "ior"), POSITIVE, material->ior);
    material->gloss = number_or(field(call, "gloss"), BETWEEN(0, 90), material->gloss);
    material->frost = number_or(field(call, "frost"), BETWEEN(0, 90), material->frost);
    material->absorb = color_or(field(call, "absorb"), material->absorb);
    material->bump = number_or(field(call, "bump"), BETWEEN(0, 1), material->bump);
    material->bump_size = number_or(field(call, "bump_size"), POSITIVE, material->bump_size);
    read_emission(call, material);
    material->name = word_name(call);
    if (material->name && (material->paint.kind != PAINT_PLAIN || material->bump > 0)) {
        refuse(call, "only a material without a pattern or bumps may have a `name`");
    }
}

/* One that cannot pass on more than it gets, with the call's `roughness` too. */
static struct material *word_passive(struct value call, enum bsdf bsdf) {
    struct material *material = word_material(call, bsdf);
    if (vec_largest(vec_max(material->paint.colors[0], material->paint.colors[1])) > 1) {
        refuse(field(call, "color"), "must be at most 1, or the surface would pass on more light "
                                     "than it gets; colours run from 0 to 1, not to 255");
    }
    material->roughness = number_or(field(call, "roughness"), BETWEEN(0, 1), 0);
    return material;
}

static void read_matte(struct value call) {
    word_passive(call, BSDF_MIXED);
}

static void read_metal(struct value call) {
    word_passive(call, BSDF_METAL);
}

static void read_glass(struct value call) {
    struct material *material = word_passive(call, BSDF_GLASS);
    material->transmit = 1;
    material->ior = number_or(field(call, "ior"), BETWEEN(1 / MODEL_MAX_IOR, MODEL_MAX_IOR), 1.5);
    material->absorb = color_or(field(call, "absorb"), material->absorb);
}

static void read_plastic(struct value call) {
    struct material *material = word_passive(call, BSDF_PLASTIC);
    material->ior = number_or(field(call, "ior"), BETWEEN(1, MODEL_MAX_IOR), 1.5);
}

static void read_lamp(struct value call) {
    word_material(call, BSDF_LAMP);
}

const struct word material_words[] = {
    {"material",
     "color?: color|pattern, diffuse?: number, specular?: number, shine?: number, reflect?: "
     "number, transmit?: number, ior?: number, gloss?: number, frost?: number, emit?: color, "
     "emit_profile?: number[], absorb?: color, bump?: number, bump_size?: number, name?: string",
     read_material},
    {"matte", "color?: color|pattern", read_matte},
    {"metal", "color?: color|pattern, roughness?: number", read_metal},
    {"glass", "ior?: number, roughness?: number, absorb?: color", read_glass},
    {"plastic", "color?: color|pattern, roughness?: number, ior?: number", read_plastic},
    {"lamp", "color?: color|pattern", read_lamp},
    {0},
};

const struct word pattern_words[] = {
    {"checker", "colors: color[], size?: number", read_checker},
    {"marble", "colors: color[], size?: number, turbulence?: number", read_marble},
    {"wood", "colors: color[], size?: number, turbulence?: number", read_wood},
    {"texture", "file: string, size?: number", read_texture},
    {0},
};
