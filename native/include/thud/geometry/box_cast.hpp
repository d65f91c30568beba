#pragma once

#include <algorithm>
#include <cstdint>

#include <thud/geometry/bounds.hpp>

namespace thud {

/// A box that moves in a straight line through a broad phase, and is told what lies in its way.
class BoxCast {
public:
    /// Fractions of the travel.
    struct Span {
        float enter = 0;
        float exit = 0;
    };

    BoxCast(const Bounds& start, Vec2 travel)
        : start_(start), travel_(travel), inverse_{inverse_of(travel.x), inverse_of(travel.y)} {}
    BoxCast(const BoxCast&) = delete;
    BoxCast& operator=(const BoxCast&) = delete;
    virtual ~BoxCast() = default;

    /// Called, roughly in order and perhaps more than once, for each box that it `reaches`.
    virtual void visit(std::uint32_t id) = 0;

    [[nodiscard]] const Bounds& start() const { return start_; }
    [[nodiscard]] Vec2 travel() const { return travel_; }
    /// The fraction beyond which nothing matters any more. Negative once nothing does.
    [[nodiscard]] float limit() const { return limit_; }

    /// When it is level with a range of y, however far along its line that is.
    [[nodiscard]] Span span_of_rows(float min_y, float max_y) const {
        return ordered((min_y - start_.max.y) * inverse_.y, (max_y - start_.min.y) * inverse_.y);
    }
    /// When it meets `box` within its limit. It does not if it would leave before it enters.
    [[nodiscard]] Span span_in(const Bounds& box) const {
        const Span x = ordered((box.min.x - start_.max.x) * inverse_.x,
                               (box.max.x - start_.min.x) * inverse_.x);
        const Span y = span_of_rows(box.min.y, box.max.y);
        return {(std::max)((std::max)(x.enter, y.enter), 0.0F),
                (std::min)((std::min)(x.exit, y.exit), limit_)};
    }
    [[nodiscard]] bool reaches(const Bounds& box) const {
        const Span span = span_in(box);
        return span.enter <= span.exit;
    }
    [[nodiscard]] Bounds covered(Span span) const {
        return swept(shifted(start_, travel_ * span.enter), travel_ * (span.exit - span.enter));
    }

protected:
    void shorten(float limit) { limit_ = (std::min)(limit_, limit); }

private:
    static float inverse_of(float value) { return magnitude(value) > 1e-20F ? 1 / value : 1e20F; }
    static Span ordered(float a, float b) { return {(std::min)(a, b), (std::max)(a, b)}; }

    Bounds start_;
    Vec2 travel_;
    Vec2 inverse_;
    float limit_ = 1;
};

}  // namespace thud
