#pragma once

#include <vector>

#include "shapes/pair_tester.hpp"

namespace thud::detail {

/// The part of one shape that lies inside another.
struct SharedArea {
    /// In square pixels.
    float area = 0;
    /// In the first shape's frame.
    Vec2 center{};
    /// The second moment of the area about `center`.
    float moment = 0;
};

/// Clips the pieces of two shapes to each other (Sutherland and Hodgman), in storage that it keeps.
/// A round piece counts as a polygon of the same area.
class AreaClipper {
public:
    [[nodiscard]] SharedArea shared(const PlacedShape& shape, const PlacedShape& region);

private:
    void clip_to_edge(Vec2 start, Vec2 end);

    PiecePairs pairs_;
    std::vector<Vec2> clipped_;
    std::vector<Vec2> kept_;
    std::vector<Vec2> window_;
    std::vector<MassProperties> patches_;
};

}  // namespace thud::detail
