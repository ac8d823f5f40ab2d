#include "host/scene/formats/mesh/gltf/draco.h"

#include <draco/compression/decode.h>
#include <list>

struct draco_mesh {
    std::unique_ptr<draco::Mesh> decoded;
    std::list<std::vector<double>> arrays;
};

draco_mesh *draco_decode(const char *bytes, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    try {
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        return result.ok() ? new draco_mesh{std::move(result).value(), {}} : nullptr;
    } catch (const std::exception &) {
        return nullptr; /* a damaged count asked for too much memory */
    }
}

void draco_free(draco_mesh *mesh) {
    delete mesh;
}

draco_array draco_indices(draco_mesh *mesh) {
    std::vector<double> &indices = mesh->arrays.emplace_back();
    for (draco::FaceIndex face(0); face < mesh->decoded->num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh->decoded->face(face)) {
            indices.push_back(corner.value());
        }
    }
    return {indices.data(), indices.size()};
}

draco_array draco_attribute(draco_mesh *mesh, size_t id, size_t width) {
    const int32_t index = mesh->decoded->GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (index < 0) {
        return {};
    }
    draco::PointAttribute *attribute = mesh->decoded->attribute(index);
    attribute->set_normalized(false);
    const uint32_t count = mesh->decoded->num_points();
    std::vector<double> &numbers = mesh->arrays.emplace_back(count * width);
    for (draco::PointIndex point(0); point < count; ++point) {
        if (!attribute->ConvertValue(attribute->mapped_index(point), static_cast<int8_t>(width),
                                     &numbers[point.value() * width])) {
            return {};
        }
    }
    return {numbers.data(), count};
}
