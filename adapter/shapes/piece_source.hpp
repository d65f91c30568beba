#pragma once

#include <vector>

#include "shapes/geometry.hpp"

namespace thud::detail {

/// Convex pieces that lie in one frame, and are fetched a region at a time.
class PieceSource {
public:
    virtual ~PieceSource() = default;

    /// Appends at least the pieces that meet `region`.
    virtual void append_pieces(const Bounds& region, std::vector<Convex>& pieces) = 0;
};

/// A piece of a shape at `pose`, measured from `origin`. It works in doubles, because a piece of a
/// large level is far from both its shape's origin and the world's.
[[nodiscard]] Convex placed(Convex piece, const Pose& pose, Vec2 origin = {});

/// Appends at least those of the pieces of a shape at `pose` that meet `region`. Both they and it
/// are measured from `origin`.
void append_placed_pieces(const Shape& shape, const Pose& pose, Vec2 origin, const Bounds& region,
                          std::vector<Convex>& pieces);

/// The pieces of one shape at a pose, measured from `origin`.
class ShapePieces final : public PieceSource {
public:
    ShapePieces(const Shape& shape, const Pose& pose, Vec2 origin)
        : shape_(shape), pose_(pose), origin_(origin) {}

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) override {
        append_placed_pieces(shape_, pose_, origin_, region, pieces);
    }

private:
    const Shape& shape_;
    Pose pose_;
    Vec2 origin_;
};

}  // namespace thud::detail
