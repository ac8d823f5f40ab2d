/* glTF and GLB: walks the scene's nodes, and places their meshes, instances and joints. */
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/gltf/accessor.h"
#include "host/scene/formats/mesh/gltf/primitive.h"

enum {
    MAX_NODE_DEPTH = 2000
};

struct placed_node {
    struct item item;
    struct affine world;
    bool visible;
};

struct skin {
    struct affine *joints;
    size_t joint_count;
};

struct walk {
    struct gltf *gltf;
    struct placed_node *nodes; /* each node remembers its index here */
    struct skin *skins;        /* and each skin, here */
    size_t node_count, skin_count;
    size_t placings; /* of nodes, instances and primitives, which may multiply without a triangle */
};

static bool may_place(struct walk *walk) {
    if (++walk->placings > 3 * READ_MAX_TRIANGLES) {
        gltf_fail(walk->gltf, (struct item){0}, "its nodes and instances make more than %d parts",
                  3 * READ_MAX_TRIANGLES);
    }
    return !walk->gltf->failed;
}

static struct affine local_transform(struct gltf *gltf, struct item node) {
    double matrix[16] = {0};
    if (gltf_numbers(gltf, node, "matrix", matrix, 16)) {
        return affine_from_matrix(matrix);
    }
    vec3 translation = vec(0, 0, 0), scale = vec(1, 1, 1);
    double rotation[4] = {0, 0, 0, 1};
    gltf_numbers(gltf, node, "translation", translation.at, 3);
    gltf_numbers(gltf, node, "rotation", rotation, 4);
    gltf_numbers(gltf, node, "scale", scale.at, 3);
    return affine_from_parts(translation, rotation, scale);
}

static void place_nodes(struct walk *walk, struct placed_node parent, const char *field,
                        unsigned depth) {
    struct gltf *gltf = walk->gltf;
    const json_t *references = gltf_list(gltf, parent.item, field);
    if (depth > MAX_NODE_DEPTH) {
        gltf_fail(gltf, parent.item, "it contains itself, or lies more than %d nodes deep",
                  MAX_NODE_DEPTH);
    }
    for (size_t i = 0; i < json_array_size(references) && may_place(walk); i++) {
        const struct item item =
            gltf_follow(gltf, parent.item, json_array_get(references, i), "nodes");
        const struct affine local = local_transform(gltf, item);
        const json_t *visible =
            gltf_part(gltf_extension(item, "KHR_node_visibility"), "visible").json;
        const struct placed_node node = {item, affine_compose(&parent.world, &local),
                                         parent.visible && !json_is_false(visible)};
        gltf_remember(item, walk->node_count);
        *APPEND(walk->nodes, walk->node_count) = node;
        place_nodes(walk, node, "children", depth + 1);
    }
}

/* A joint that is outside the scene, as none should be, leaves its vertices as they are stored. */
static struct skin read_skin(struct walk *walk, struct item item) {
    struct gltf *gltf = walk->gltf;
    const json_t *joints = gltf_list(gltf, item, "joints");
    const struct accessor inverse_binds = accessor_open(gltf, item, "inverseBindMatrices", 16);
    struct skin skin = {0};
    for (size_t i = 0; i < json_array_size(joints); i++) {
        double matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        accessor_get(&inverse_binds, i, matrix);
        const struct affine unbind = affine_from_matrix(matrix);
        size_t node = 0;
        struct affine *joint = APPEND(skin.joints, skin.joint_count);
        if (gltf_recall(gltf_follow(gltf, item, json_array_get(joints, i), "nodes"), &node)) {
            *joint = affine_compose(&walk->nodes[node].world, &unbind);
        } else {
            *joint = AFFINE_IDENTITY;
            reader_omit(gltf->reader, "the pose of joints outside the scene");
        }
    }
    return skin;
}

static struct skin skin_of(struct walk *walk, struct item node) {
    const struct item item = gltf_link(walk->gltf, node, "skin", "skins");
    size_t index = 0;
    if (walk->skins && gltf_recall(item, &index)) {
        return walk->skins[index];
    }
    const struct skin skin = read_skin(walk, item);
    if (item.json) {
        gltf_remember(item, walk->skin_count);
        *APPEND(walk->skins, walk->skin_count) = skin;
    }
    return skin;
}

static void add_mesh(struct walk *walk, struct item mesh, const struct pose *pose) {
    const json_t *primitives = gltf_list(walk->gltf, mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives) && may_place(walk); i++) {
        struct item primitive = mesh;
        primitive.json = json_array_get(primitives, i);
        gltf_add_primitive(walk->gltf, primitive, pose);
    }
}

static void add_instances(struct walk *walk, struct item mesh, struct pose pose,
                          struct item attributes) {
    const struct accessor translations = accessor_open(walk->gltf, attributes, "TRANSLATION", 3);
    const struct accessor rotations = accessor_open(walk->gltf, attributes, "ROTATION", 4);
    const struct accessor scales = accessor_open(walk->gltf, attributes, "SCALE", 3);
    const struct affine world = pose.place;
    for (size_t i = 0;
         (i < translations.count || i < rotations.count || i < scales.count) && may_place(walk);
         i++) {
        vec3 translation = vec(0, 0, 0), scale = vec(1, 1, 1);
        double rotation[4] = {0, 0, 0, 1};
        accessor_get(&translations, i, translation.at);
        accessor_get(&rotations, i, rotation);
        accessor_get(&scales, i, scale.at);
        const struct affine local = affine_from_parts(translation, rotation, scale);
        pose.place = affine_compose(&world, &local);
        add_mesh(walk, mesh, &pose);
    }
}

static void add_node(struct walk *walk, const struct placed_node *node) {
    struct gltf *gltf = walk->gltf;
    const struct item mesh = gltf_link(gltf, node->item, "mesh", "meshes");
    const struct skin skin = skin_of(walk, node->item);
    const json_t *weights = gltf_list(gltf, node->item, "weights");
    const struct pose pose = {weights ? weights : gltf_list(gltf, mesh, "weights"), skin.joints,
                              skin.joint_count, node->world};
    const struct item instances =
        gltf_part(gltf_extension(node->item, "EXT_mesh_gpu_instancing"), "attributes");
    if (instances.json) {
        add_instances(walk, mesh, pose, instances);
    } else {
        add_mesh(walk, mesh, &pose);
    }
    const json_t *meshes = gltf_list(gltf, node->item, "meshes"); /* as glTF 1 has them */
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        add_mesh(walk, gltf_follow(gltf, node->item, json_array_get(meshes, i), "meshes"), &pose);
    }
}

static size_t count_entries(const struct gltf *gltf, const char *list) {
    const json_t *entries = json_object_get(gltf->root, list);
    return json_array_size(entries) + json_object_size(entries);
}

static void omit_unread_parts(struct gltf *gltf) {
    static const char *const extensions_read[] = {
        "EXT_mesh_gpu_instancing",
        "KHR_draco_mesh_compression",
        "KHR_materials_common",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_mesh_quantization",
        "KHR_node_visibility",
        "KHR_materials_emissive_strength",
        "KHR_materials_ior",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_materials_volume",
        "KHR_texture_transform",
    };
    if (count_entries(gltf, "animations") > 0) {
        reader_omit(gltf->reader, "animations");
    }
    if (count_entries(gltf, "cameras") > 0) {
        reader_omit(gltf->reader, "cameras");
    }
    if (count_entries(gltf, "scenes") > 1) {
        reader_omit(gltf->reader, "other scenes");
    }
    if (gltf->is_version_1 && count_entries(gltf, "skins") > 0) {
        reader_omit(gltf->reader, "the skins of glTF 1");
    }
    const json_t *used = json_object_get(gltf->root, "extensionsUsed");
    used = used ? used : json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        bool read = !name;
        for (size_t k = 0; !read && k < COUNT_OF(extensions_read); k++) {
            read = strcmp(name, extensions_read[k]) == 0;
        }
        if (!read) {
            reader_omit(gltf->reader, "%.60s", name);
        }
    }
}

/* The one that the file names or else, since those of glTF 2 have an order, the first. */
static struct item choose_scene(struct gltf *gltf) {
    struct item scene = gltf_link(gltf, (struct item){.json = gltf->root}, "scene", "scenes");
    if (!scene.reference) {
        scene.json = json_array_get(json_object_get(gltf->root, "scenes"), 0);
    }
    if (!scene.json) {
        gltf_fail(gltf, (struct item){0}, "it names no scene to show");
    }
    return scene;
}

bool gltf_read(struct mesh_reader *reader, struct source *source) {
    struct gltf gltf;
    struct walk walk = {.gltf = &gltf};
    const bool opened = gltf_open(&gltf, reader, source);
    if (opened) {
        place_nodes(&walk, (struct placed_node){choose_scene(&gltf), AFFINE_IDENTITY, true},
                    "nodes", 0);
        for (size_t i = 0; i < walk.node_count && !gltf.failed; i++) {
            if (walk.nodes[i].visible) {
                add_node(&walk, &walk.nodes[i]);
            }
        }
        omit_unread_parts(&gltf);
    }
    for (size_t i = 0; i < walk.skin_count; i++) {
        free(walk.skins[i].joints);
    }
    free(walk.skins);
    free(walk.nodes);
    gltf_close(&gltf);
    return opened && !gltf.failed;
}
