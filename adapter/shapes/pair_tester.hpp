#pragma once

#include <optional>
#include <vector>

#include <thud/backend/detector.hpp>
#include <thud/shape.hpp>

#include "shapes/depenetrator.hpp"
#include "shapes/geometry.hpp"
#include "shapes/joins.hpp"
#include "shapes/piece_pairs.hpp"
#include "shapes/primitive.hpp"
#include "shapes/seams.hpp"

namespace thud::detail {

struct PlacedShape {
    const Shape& shape;
    Pose pose;
};

/// Tests whole shapes by handing their convex pieces to a backend's narrow phase.
class PairTester {
public:
    /// Uses the native geometry, and allocates nothing for convex shapes.
    PairTester() = default;
    explicit PairTester(Detector& detector);

    [[nodiscard]] bool overlaps(const PlacedShape& a, const PlacedShape& b) {
        const Primitive& first = ShapeAccess::primitive(a.shape);
        const Primitive& second = ShapeAccess::primitive(b.shape);
        if (native_ && is_upright(first, a.pose) && is_upright(second, b.pose)) {
            return overlap_upright(first, a.pose, second, b.pose);
        }
        return overlap_in_general(a, b);
    }

    /// In the world; none if the gap is beyond `reach`. It is that of the two pieces with the least
    /// gap, unless their normal leads through a join; then it is the shortest move out of the whole
    /// shape.
    [[nodiscard]] std::optional<Separation> separation(const PlacedShape& a, const PlacedShape& b,
                                                       float reach);

    /// Added to the position of `b`, it ends their overlap. Zero if there is none.
    [[nodiscard]] Vec2 parting_move(const PlacedShape& a, const PlacedShape& b);

    /// Whether some piece of `a` is within `reach` of one of `b`, with a normal whose dot product
    /// with `direction` is above `alignment`.
    [[nodiscard]] bool meets_toward(const PlacedShape& a, const PlacedShape& b, float reach,
                                    Vec2 direction, float alignment);
    /// Whether their pieces push in opposite directions, so that contacts cannot part them.
    [[nodiscard]] bool interlocked(const PlacedShape& a, const PlacedShape& b);

private:
    /// Two pieces within reach, in the frame of the first shape.
    struct Meeting {
        Separation separation;
        /// Where each piece ends along the normal, in its own shape's frame.
        Vec2 edge_a;
        Vec2 edge_b;
    };

    [[nodiscard]] bool overlap_in_general(const PlacedShape& a, const PlacedShape& b);
    [[nodiscard]] bool pieces_overlap(const Convex& a, const Convex& b, const Pose& b_in_a);
    [[nodiscard]] std::optional<Separation> collide_pieces(const Convex& a, const Convex& b,
                                                           const Pose& b_in_a, float reach);
    [[nodiscard]] bool overlap_at_joins(const Shape& a, const Shape& b, const Pose& b_in_a);
    /// Sorts them by gap.
    void find_meetings(const Shape& a, const Shape& b, const Pose& b_in_a, float reach);
    [[nodiscard]] std::optional<Separation> separation_of_many(const Shape& a, const Shape& b,
                                                               const Pose& b_in_a, float reach);
    /// The shortest move that leaves `b` clear of `a` by `margin`, in the frame of `a`.
    [[nodiscard]] Vec2 depenetration(const Shape& a, const Shape& b, const Pose& b_in_a,
                                     float margin);

    Detector* detector_ = nullptr;
    /// Whether the narrow phase is the native one, with or without a detector.
    bool native_ = true;
    PiecePairs pairs_;
    JoinTester joins_;
    Seams seams_;
    Depenetrator depenetrator_;
    std::vector<Convex> own_pieces_;
    std::vector<Meeting> meetings_;
};

}  // namespace thud::detail
