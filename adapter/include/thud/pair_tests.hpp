#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <utility>

#include <thud/contact.hpp>
#include <thud/geometry/overlaps.hpp>
#include <thud/shape.hpp>

// Tests of two shapes that need no world. The free functions may be called from any thread.
namespace thud {

struct Backend;

/// An argument of a pair test: `shape`, `{shape, position}`, `{shape, position, angle}`,
/// `{shape, pose}`, or a simple shape such as a `Rect`. Throws `Error` for a number that is not
/// finite or is beyond `limits`.
class PosedShape {
public:
    // NOLINTBEGIN(*-explicit-*): they let a pair test take any mix of arguments
    PosedShape(Shape shape) : shape_(std::move(shape)) {}
    /// Such as a `PixelMask`.
    template <class Source>
    requires requires(const Source& source) { source.operator Shape(); }
    PosedShape(const Source& source) : shape_(source) {}
    /// A template, so that `{shape, {x, y}}` always means a position.
    template <std::same_as<Pose> ExactlyPose>
    PosedShape(Shape shape, const ExactlyPose& pose) : shape_(std::move(shape)), pose_(pose) {
        check_pose();
    }
    PosedShape(Shape shape, Vec2 position, Angle angle = {});
    PosedShape(Vec2 point);
    PosedShape(const Segment& segment);
    PosedShape(const Circle& circle);
    PosedShape(const Capsule& capsule);
    PosedShape(const Rect& rect);
    PosedShape(const RotatedRect& rect);
    // NOLINTEND(*-explicit-*)

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }

private:
    void check_pose() const;

    Shape shape_;
    Pose pose_;
};

/// Shapes that only touch do not overlap; two segments that cross do.
[[nodiscard]] bool overlaps(const PosedShape& a, const PosedShape& b);

/// Where and how deeply the two overlap; nothing if they do not.
[[nodiscard]] std::optional<Contact> contact(const PosedShape& a, const PosedShape& b);

/// What to add to the position of `b` so that it no longer overlaps `a`; zero if it does not now.
/// For convex shapes it is the shortest such move, plus an allowance for rounding.
[[nodiscard]] Vec2 separate(const PosedShape& a, const PosedShape& b);

/// The points of two shapes that are nearest to each other, in the world.
struct ClosestPoints {
    Vec2 on_a{};
    Vec2 on_b{};
    /// In pixels. For shapes that overlap it is zero, and the two points are one.
    float distance = 0;
};

/// Nothing if either shape is empty.
[[nodiscard]] std::optional<ClosestPoints> closest_points(const PosedShape& a, const PosedShape& b);

/// `overlaps`, `contact` and `separate`, put to a backend's own narrow phase. Each thread needs its
/// own.
class PairTests {
public:
    /// Such as `PairTests{BackendRegistry{}.find("box2d")}`. Keeps no reference to `backend`.
    explicit PairTests(const Backend& backend);
    PairTests(PairTests&& other) noexcept;
    PairTests& operator=(PairTests&& other) noexcept;
    ~PairTests();

    [[nodiscard]] bool overlaps(const PosedShape& a, const PosedShape& b);
    [[nodiscard]] std::optional<Contact> contact(const PosedShape& a, const PosedShape& b);
    [[nodiscard]] Vec2 separate(const PosedShape& a, const PosedShape& b);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Whether two upright rectangles overlap. Each `x` and `y` is a top-left corner.
[[nodiscard]] constexpr bool rect_overlaps_rect(float x1, float y1, float width1, float height1,
                                                float x2, float y2, float width2, float height2) {
    return overlaps(Rect{{x1, y1}, {width1, height1}}, Rect{{x2, y2}, {width2, height2}});
}

/// Whether two circles overlap. Each `x` and `y` is a centre.
[[nodiscard]] constexpr bool circle_overlaps_circle(float x1, float y1, float radius1, float x2,
                                                    float y2, float radius2) {
    return overlaps(Circle{{x1, y1}, radius1}, Circle{{x2, y2}, radius2});
}

/// Whether an upright rectangle, given by its top-left corner, overlaps a circle, given by its
/// centre.
[[nodiscard]] constexpr bool rect_overlaps_circle(float x, float y, float width, float height,
                                                  float circle_x, float circle_y, float radius) {
    return overlaps(Rect{{x, y}, {width, height}}, Circle{{circle_x, circle_y}, radius});
}

/// Whether a rectangle turned about its centre overlaps a circle. An angle such as `degrees(30)`
/// is clockwise on a screen whose y points down.
[[nodiscard]] inline bool rotated_rect_overlaps_circle(float center_x, float center_y, float width,
                                                       float height, Angle angle, float circle_x,
                                                       float circle_y, float radius) {
    return overlaps(RotatedRect{{center_x, center_y}, {width, height}, angle.rotation()},
                    Circle{{circle_x, circle_y}, radius});
}

}  // namespace thud
