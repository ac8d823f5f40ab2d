/* Assimp's side of reading a mesh. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/mesh_text.h"
#include "host/scene/formats/mesh/soup.h"

struct loaded_file {
    char *path;
    struct source source;
};

/* Assimp opens files through this, so that each one is limited, checked and hashed, once. */
struct importer {
    struct model *model;
    const char *path;
    struct loaded_file *files;
    size_t file_count;
    struct soup *soup;
    const struct aiScene *scene;
    struct error *error;
};

struct open_file {
    struct aiFile calls; /* first, so that one's address is the other's */
    struct source source;
    size_t position;
};

static const struct source *load(struct importer *importer, const char *path) {
    for (size_t i = 0; i < importer->file_count; i++) {
        if (strcmp(importer->files[i].path, path) == 0) {
            return &importer->files[i].source;
        }
    }
    struct source source;
    if (!source_load(importer->model, path, &source, importer->error) ||
        !mesh_text_prepare(path, &source, importer->error)) {
        free(source.bytes);
        return NULL;
    }
    struct loaded_file *file = APPEND(importer->files, importer->file_count);
    *file = (struct loaded_file){format_text("%s", path), source};
    return &file->source;
}

static size_t file_read(struct aiFile *calls, char *items, size_t size, size_t count) {
    struct open_file *file = (struct open_file *)calls;
    size_t left = size ? (file->source.size - file->position) / size : 0;
    count = count < left ? count : left;
    memcpy(items, file->source.bytes + file->position, count * size);
    file->position += count * size;
    return count;
}

static size_t file_tell(struct aiFile *calls) {
    return ((struct open_file *)calls)->position;
}

static size_t file_size(struct aiFile *calls) {
    return ((struct open_file *)calls)->source.size;
}

static enum aiReturn file_seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    struct open_file *file = (struct open_file *)calls;
    const size_t starts[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = file->position, [aiOrigin_END] = file->source.size};
    if (starts[origin] + offset > file->source.size) {
        return aiReturn_FAILURE;
    }
    file->position = starts[origin] + offset;
    return aiReturn_SUCCESS;
}

/* A glTF names its buffers by URI, which Assimp puts behind the folder's name as it stands. */
static char *path_meant(const struct importer *importer, const char *asked) {
    const char *own = importer->path;
    if (path_has_extension(own, ".obj") || strcmp(asked, own) == 0) {
        return format_text("%s", asked);
    }
    const char *slash = strrchr(own, '/');
    size_t folder = strnlen(asked, slash ? (size_t)(slash + 1 - own) : 0);
    char *name = evhttp_uridecode(asked + folder, 0, NULL);
    char *path = format_text("%.*s%s", (int)folder, asked, name);
    free(name);
    return path;
}

static struct aiFile *file_open(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    struct importer *importer = (struct importer *)system->UserData;
    char *meant = path_meant(importer, path);
    const struct source *source = load(importer, meant);
    free(meant);
    if (!source) {
        return NULL;
    }
    struct open_file *file = allocate(1, sizeof *file);
    file->calls = (struct aiFile){.ReadProc = file_read,
                                  .TellProc = file_tell,
                                  .FileSizeProc = file_size,
                                  .SeekProc = file_seek};
    file->source = *source;
    return &file->calls;
}

static void file_close(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

/* Assimp makes up materials where a file has none: all of an STL's or a PLY's, all of an OBJ's
 * whose library is missing, the one of its default name, and the last of a glTF's. */
static bool is_files_own(const struct importer *importer, unsigned index) {
    const char *path = importer->path;
    if (path_has_extension(path, ".obj")) {
        struct aiString name = {0};
        aiGetMaterialString(importer->scene->mMaterials[index], AI_MATKEY_NAME, &name);
        return importer->file_count > 1 && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
    }
    return index + 1 < importer->scene->mNumMaterials && !path_has_extension(path, ".ply");
}

static uint32_t add_color(struct importer *importer, unsigned index) {
    struct aiColor4D color;
    if (!is_files_own(importer, index) ||
        aiGetMaterialColor(importer->scene->mMaterials[index], AI_MATKEY_COLOR_DIFFUSE, &color) !=
            aiReturn_SUCCESS) {
        return SOUP_NO_COLOR;
    }
    /* Exporters leave the colour black where a texture replaces it. */
    if (color.r + color.g + color.b == 0 &&
        aiGetMaterialTextureCount(importer->scene->mMaterials[index], aiTextureType_DIFFUSE) > 0) {
        return SOUP_NO_COLOR;
    }
    importer->soup->colors[index] =
        vec_min(vec_max(vec(color.r, color.g, color.b), vec(0, 0, 0)), vec(1, 1, 1));
    return index;
}

static bool add_points(struct importer *importer, const struct aiMesh *mesh,
                       const struct aiMatrix4x4 *place) {
    const vec3 x = vec(place->a1, place->b1, place->c1);
    const vec3 y = vec(place->a2, place->b2, place->c2);
    const vec3 z = vec(place->a3, place->b3, place->c3);
    const vec3 move = vec(place->a4, place->b4, place->c4);
    /* An STL has only the normals of its facets, and those are often wrong. */
    const bool has_normals = mesh->mNormals && !path_has_extension(importer->path, ".stl");
    struct soup *soup = importer->soup;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D at = mesh->mVertices[i];
        vec3 point = vec_advance(vec_advance(vec_advance(move, x, at.x), y, at.y), z, at.z);
        if (!(vec_length(point) <= READ_MAX_NUMBER)) {
            return fail(importer->error, "%s: vertex %u is infinite, NaN or beyond %g",
                        importer->path, i + 1, READ_MAX_NUMBER);
        }
        /* The axes' cross products carry normals through a stretch. */
        at = has_normals ? mesh->mNormals[i] : (struct aiVector3D){0};
        vec3 normal = vec_advance(vec_scale(vec_cross(y, z), at.x), vec_cross(z, x), at.y);
        normal = vec_advance(normal, vec_cross(x, y), at.z);
        soup->normals = extend(soup->normals, soup->point_count, sizeof normal);
        if (isfinite(vec_length(normal))) {
            soup->normals[soup->point_count] = vec_unit(normal);
        }
        *APPEND(soup->points, soup->point_count) = point;
    }
    return true;
}

static bool add_mesh(struct importer *importer, const struct aiMesh *mesh,
                     const struct aiMatrix4x4 *place) {
    struct soup *soup = importer->soup;
    if (soup->facet_count + mesh->mNumFaces > READ_MAX_TRIANGLES ||
        soup->point_count + mesh->mNumVertices > 3 * READ_MAX_TRIANGLES) {
        return mesh_refuse_size(importer->path, importer->error);
    }
    const uint32_t base = (uint32_t)soup->point_count;
    const uint32_t color = add_color(importer, mesh->mMaterialIndex);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) {
            struct facet *facet = APPEND(soup->facets, soup->facet_count);
            facet->color = color;
            for (size_t corner = 0; corner < 3; corner++) {
                facet->points[corner] = base + mesh->mFaces[i].mIndices[corner];
                facet->normals[corner] = facet->points[corner];
            }
        }
    }
    return add_points(importer, mesh, place);
}

static bool add_node(struct importer *importer, const struct aiNode *node,
                     struct aiMatrix4x4 place) {
    aiMultiplyMatrix4(&place, &node->mTransformation);
    bool added = true;
    for (unsigned i = 0; added && i < node->mNumMeshes; i++) {
        added = add_mesh(importer, importer->scene->mMeshes[node->mMeshes[i]], &place);
    }
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        added = add_node(importer, node->mChildren[i], place);
    }
    return added;
}

static bool import(struct importer *importer) {
    struct aiFileIO system = {file_open, file_close, (aiUserData)importer};
    importer->scene = aiImportFileEx(
        importer->path, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &system);
    if (!importer->scene) {
        return fail(importer->error, "%s: the mesh cannot be read: %s", importer->path,
                    aiGetErrorString());
    }
    importer->soup->colors = allocate(importer->scene->mNumMaterials, sizeof(vec3));
    struct aiMatrix4x4 in_place;
    aiIdentityMatrix4(&in_place);
    bool added = add_node(importer, importer->scene->mRootNode, in_place);
    aiReleaseImport(importer->scene);
    return added;
}

bool soup_import(struct model *model, const char *path, struct soup *soup, struct error *error) {
    struct importer importer = {.model = model, .path = path, .soup = soup, .error = error};
    bool imported = load(&importer, path) && import(&importer);
    for (size_t i = 0; i < importer.file_count; i++) {
        free(importer.files[i].path);
        free(importer.files[i].source.bytes);
    }
    free(importer.files);
    return imported;
}
