#pragma once

#include <vector>

#include <thud/shape.hpp>

// The joins between a shape's pieces are inside it, though each piece takes them for its edge.
namespace thud::detail {

/// Whether the piece could lie along a join and sink into neither side by what an engine notices.
[[nodiscard]] bool is_thin(const Convex& piece);
[[nodiscard]] bool has_thin_pieces(const Shape& shape);

class JoinTester {
public:
    /// Whether a thin piece of `thin` is inside `other`, lies along a join in it, or crosses it
    /// where two of its segments meet.
    [[nodiscard]] bool thin_piece_overlaps(const Shape& thin, const Shape& other,
                                           const Pose& thin_in_other);

private:
    struct Span {
        float low;
        float high;
    };

    [[nodiscard]] bool surrounded(Vec2 point) const;
    [[nodiscard]] bool flanked(Vec2 start, Vec2 end);
    [[nodiscard]] bool crosses_at(Vec2 point, const Pose& thin_in_other);

    std::vector<Convex> thin_pieces_;
    /// The other shape's pieces that touch the thin piece in hand.
    std::vector<Convex> touching_;
    std::vector<Span> left_;
    std::vector<Span> right_;
    std::vector<Vec2> thin_rays_;
    std::vector<Vec2> other_rays_;
    float rounding_ = 0;
};

}  // namespace thud::detail
