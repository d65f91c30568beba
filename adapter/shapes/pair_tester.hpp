#pragma once

#include <optional>
#include <vector>

#include <thud/backend/detector.hpp>
#include <thud/shape.hpp>

namespace thud::detail {

struct PlacedShape {
    const Shape& shape;
    Pose pose;
};

/// Tests whole shapes by handing their convex pieces to a backend's narrow phase.
class PairTester {
public:
    explicit PairTester(Detector& detector) : detector_(detector) {}

    [[nodiscard]] bool overlap(const PlacedShape& a, const PlacedShape& b);

    /// That of the two pieces with the least gap, in the world; none if it is beyond `reach`.
    [[nodiscard]] std::optional<Separation> separation(const PlacedShape& a, const PlacedShape& b,
                                                       float reach);

private:
    /// Calls `visit(piece_a, piece_b)` for the pieces within reach until it returns true, and
    /// returns whether it did.
    template <class Visit>
    bool any_piece_pair(const Shape& a, const Shape& b, const Pose& b_in_a, float reach,
                        Visit&& visit);

    Detector& detector_;
    std::vector<Convex> pieces_a_;
    std::vector<Convex> pieces_b_;
};

}  // namespace thud::detail
