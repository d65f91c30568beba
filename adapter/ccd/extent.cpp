#include "ccd/extent.hpp"

#include <cassert>
#include <cmath>
#include <limits>

#include "shapes/mass.hpp"

namespace thud::detail {
namespace {

// In pixels. The bounds of a shape of many pieces say nothing of how thin its limbs are, so they
// are taken to be as thin as those of a small sprite.
constexpr float limb_radius = 4;

/// The radius of the largest disc about `point` that the piece holds. Negative outside it.
float room_about(const ConvexView& piece, Vec2 point) {
    if (piece.vertices.size() <= 2) {
        const Vec2 nearest =
            nearest_on_segment(piece.vertices.front(), piece.vertices.back(), point);
        return piece.radius - length(point - nearest);
    }
    float room = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < piece.vertices.size(); ++i) {
        room = std::min(room, dot(piece.normals[i], piece.vertices[i] - point));
    }
    return room;
}

/// Finds the core among the pieces of a shape.
struct CoreSearch {
    Extent extent;
    float room_at_pivot = 0;

    void take_in(const ConvexView& piece) {
        extent.arm = std::max(extent.arm, arm_of(piece, extent.pivot));
        room_at_pivot = std::max(room_at_pivot, room_about(piece, extent.pivot));
        const Vec2 middle = mass_of(piece).center;
        const float room = std::max(room_about(piece, middle), piece.radius);
        if (room < extent.core_radius) return;
        extent.core = middle;
        extent.core_radius = room;
        extent.has_core = true;
    }

    // A game judges which side a body is on by its centre of mass, so that is preferred.
    [[nodiscard]] Extent result() const {
        if (2 * room_at_pivot <= extent.core_radius) return extent;
        return {extent.pivot, extent.arm, extent.pivot, room_at_pivot, true};
    }
};

}  // namespace

float arm_of(const ConvexView& piece, Vec2 pivot) {
    float squared = 0;
    for (const Vec2 vertex : piece.vertices) {
        squared = std::max(squared, length_squared(vertex - pivot));
    }
    return std::sqrt(squared);
}

Extent measured_extent(const BodyRecord& record, std::vector<Convex>& pieces) {
    assert(record.dynamic() && !record.sensor);
    CoreSearch search{{.pivot = mass_of(record).center}};
    const Shape& solid = solid_of(record.shape);
    const Geometry* geometry = ShapeAccess::geometry(solid);
    if (const auto whole = geometry != nullptr ? geometry->convex() : std::nullopt) {
        search.take_in(*whole);
        return search.result();
    }
    pieces.clear();
    append_pieces(solid, everywhere, pieces);
    for (const Convex& piece : pieces) search.take_in(piece.view());
    return search.result();
}

Extent rough_extent(const BodyRecord& record) {
    if (record.shape.is_empty()) return {};
    Extent extent{.pivot = record.dynamic() ? mass_of(record).center : Vec2{}};
    if (ShapeAccess::geometry(record.shape) == nullptr) {
        const Primitive& primitive = ShapeAccess::primitive(record.shape);
        extent.arm = arm_of(convex_of(primitive).view(), extent.pivot);
        extent.core_radius = inner_radius(primitive);
        return extent;
    }
    const Bounds bounds = record.shape.bounds();
    extent.arm = arm_of(bounds, extent.pivot);
    extent.core_radius = std::min({bounds.size().x / 2, bounds.size().y / 2, limb_radius});
    return extent;
}

}  // namespace thud::detail
