#include "host/scene/pack/thrift.h"

#include "host/base/error.h"

#define LEAST_TEXTURE_SIDE 8

bool be_thriftier(struct thrift *thrift, unsigned texture_side) {
    const unsigned side = thrift->texture_side ? thrift->texture_side : texture_side;
    if (thrift->plainness == AS_MADE && side > LEAST_TEXTURE_SIDE) {
        thrift->texture_side = (side + 1) / 2;
        return true;
    }
    return thrift->plainness++ < LOOSE_TRIANGLES;
}

void note_thrift(struct notes *notes, const char *path, struct thrift thrift, const char *fault) {
    struct error loss;
    if (thrift.plainness == AS_MADE) {
        fail(&loss, "textures are reduced to %u texels a side", thrift.texture_side);
    } else if (thrift.plainness == LOOSE_TRIANGLES) {
        fail(&loss, "meshes are stored as polygons, with any materials of their files made plain");
    } else {
        fail(&loss,
             "each material of a mesh is drawn %sin its average colour, without textures or vertex "
             "colours",
             thrift.plainness == MATT_SURFACES ? "matt, " : "");
    }
    if (*fault) {
        add_note(notes, "%s; so %s", fault, loss.text);
    } else {
        add_note(notes, "%s: to fit the board, %s", path, loss.text);
    }
}
