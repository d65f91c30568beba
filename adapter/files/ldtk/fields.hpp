#pragma once

#include <thud/geometry/affine.hpp>
#include <thud/map_properties.hpp>

#include "json.hpp"

namespace thud::files::ldtk {

/// What the values of fields are relative to.
struct FieldFrame {
    /// Paths start from the project's file, also in a level's own.
    tiled::Origin project{};
    /// Takes a point's column and row to the world.
    Affine cells{};
};

/// The fields of an entity or a level. Those that are null are left out.
[[nodiscard]] MapProperties read_fields(const Element& owner, const FieldFrame& frame);

}  // namespace thud::files::ldtk
