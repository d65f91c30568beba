#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <thud/geometry/dynamics.hpp>
#include <thud/shape.hpp>

namespace thud::detail {

struct Recipe;

/// What it takes to go through a shape. Sharing lets a small one stand for a lot.
struct Bulk {
    std::size_t pieces = 1;
    /// Of compounds and shaped tiles inside each other.
    std::size_t depth = 0;
};

/// The data of a shape that is not a primitive. It never changes, so shapes and threads share it.
class Geometry {
public:
    virtual ~Geometry() = default;

    [[nodiscard]] virtual Recipe recipe() const = 0;
    [[nodiscard]] virtual Bulk bulk() const = 0;
    /// Tight.
    [[nodiscard]] virtual Bounds bounds(const Pose& pose) const = 0;
    /// At density 1.
    [[nodiscard]] virtual MassProperties mass() const = 0;
    [[nodiscard]] virtual float area() const { return mass().mass; }
    /// `map` is finite and keeps some area.
    [[nodiscard]] virtual Shape transformed(const Affine& map) const = 0;
    /// Appends at least the pieces that meet `region`, which is in the shape's frame.
    virtual void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const = 0;
    /// The whole shape, if it is convex.
    [[nodiscard]] virtual std::optional<ConvexView> convex() const { return std::nullopt; }
    /// What an anchor is a fraction of.
    [[nodiscard]] virtual Bounds frame() const { return bounds({}); }
    /// What a solid body of this shape pushes with, if that is simpler than the shape itself.
    [[nodiscard]] virtual const Shape* solid() const { return nullptr; }
    /// Whether it has points or segments among its pieces, which could lie in another's joins.
    [[nodiscard]] virtual bool has_thin_pieces() const { return false; }
    /// The answer to an overlap test, for a shape that has a better way than pieces to find it.
    [[nodiscard]] virtual std::optional<bool> overlaps(const Shape& /*other*/,
                                                       const Pose& /*other_in_this*/) const {
        return std::nullopt;
    }
};

/// The library's way into a `Shape`.
struct ShapeAccess {
    static Shape make(const Primitive& primitive) {
        Shape shape;
        shape.primitive_ = primitive;
        return shape;
    }

    static Shape make(std::shared_ptr<const Geometry> geometry) {
        Shape shape;
        shape.geometry_ = std::move(geometry);
        return shape;
    }

    /// Of kind `none` if the shape has geometry.
    static const Primitive& primitive(const Shape& shape) { return shape.primitive_; }
    /// Null for a primitive or an empty shape.
    static const Geometry* geometry(const Shape& shape) { return shape.geometry_.get(); }
};

inline constexpr Bounds everywhere = Bounds::around({}, {1e30F, 1e30F});

/// Appends at least the pieces that meet `region`, which is in the shape's frame.
void append_pieces(const Shape& shape, const Bounds& region, std::vector<Convex>& pieces);

/// What a solid body of this shape pushes with. It lives as long as `shape`.
[[nodiscard]] inline const Shape& solid_of(const Shape& shape) {
    const Geometry* geometry = ShapeAccess::geometry(shape);
    const Shape* solid = geometry != nullptr ? geometry->solid() : nullptr;
    return solid != nullptr ? *solid : shape;
}

[[nodiscard]] inline Bulk bulk_of(const Shape& shape) {
    const Geometry* geometry = ShapeAccess::geometry(shape);
    return geometry != nullptr ? geometry->bulk() : Bulk{};
}

/// What a body with this shape counts toward `limits::world_pieces`.
[[nodiscard]] std::size_t pieces_in_world(const Shape& shape);

/// At density 1, and never zero.
[[nodiscard]] MassProperties mass_of(const Shape& shape);

}  // namespace thud::detail
