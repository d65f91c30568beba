#include <thud/error.hpp>

#include "shapes/geometry.hpp"
#include "shapes/mass.hpp"
#include "shapes/part_index.hpp"
#include "shapes/primitive.hpp"
#include "support/checks.hpp"

namespace thud {
namespace detail {
namespace {

class Compound final : public Geometry {
public:
    explicit Compound(std::vector<Shape> parts) : parts_(std::move(parts)) {
        std::vector<Bounds> boxes;
        std::vector<MassProperties> masses;
        for (const Shape& part : parts_) {
            boxes.push_back(part.bounds());
            masses.push_back(mass_of(part));
            area_ += part.area();
            const Geometry* geometry = ShapeAccess::geometry(part);
            frame_ = merged(frame_, geometry != nullptr ? geometry->frame() : boxes.back());
            if (geometry == nullptr) {
                extremes_.add(convex_of(ShapeAccess::primitive(part)).view());
            } else if (const std::optional<ConvexView> convex = geometry->convex()) {
                extremes_.add(*convex);
            } else {
                concave_parts_.push_back(geometry);
            }
        }
        extremes_.drop_inner_points();
        index_ = PartIndex{boxes};
        mass_ = combined(masses);

        const auto has_solid = [](const Shape& part) { return &solid_of(part) != &part; };
        if (std::ranges::any_of(parts_, has_solid)) {
            solid_ = with_each_part([](const Shape& part) { return solid_of(part); });
        }
    }

    [[nodiscard]] Bounds bounds(const Pose& pose) const override {
        if (pose.rotation == Rotation{}) return shifted(index_.bounds(), pose.position);
        Bounds all = extremes_.bounds(pose);
        for (const Geometry* part : concave_parts_) all = merged(all, part->bounds(pose));
        return all;
    }

    [[nodiscard]] MassProperties mass() const override { return mass_; }
    [[nodiscard]] float area() const override { return static_cast<float>(area_); }
    [[nodiscard]] Bounds frame() const override { return frame_; }
    [[nodiscard]] const Shape* solid() const override { return solid_ ? &*solid_ : nullptr; }

    [[nodiscard]] Shape transformed(const Affine& map) const override {
        return with_each_part([&](const Shape& part) { return part.transformed(map); });
    }

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override {
        index_.for_each(region,
                        [&](std::size_t i) { detail::append_pieces(parts_[i], region, pieces); });
    }

    // Any part can say yes. Only a part that is alone nearby can say no, since `other` might lie
    // along the join between two.
    [[nodiscard]] std::optional<bool> overlap(const Shape& other,
                                              const Pose& other_in_this) const override {
        if (concave_parts_.empty()) return std::nullopt;
        std::optional<bool> answer = false;
        int near_parts = 0;
        index_.for_each(other.bounds(other_in_this), [&](std::size_t i) {
            if (answer == true) return;
            const Geometry* part = ShapeAccess::geometry(parts_[i]);
            answer = part != nullptr ? part->overlap(other, other_in_this) : std::nullopt;
            ++near_parts;
        });
        return answer == true || near_parts <= 1 ? answer : std::nullopt;
    }

private:
    template <class Change>
    [[nodiscard]] Shape with_each_part(Change change) const {
        std::vector<Shape> changed;
        changed.reserve(parts_.size());
        for (const Shape& part : parts_) changed.push_back(change(part));
        return Shape::compound(changed);
    }

    std::vector<Shape> parts_;
    PartIndex index_;
    /// Of the convex parts.
    Extremes extremes_;
    std::vector<const Geometry*> concave_parts_;
    std::optional<Shape> solid_;
    Bounds frame_ = Bounds::empty();
    MassProperties mass_;
    double area_ = 0;
};

}  // namespace
}  // namespace detail

Shape Shape::compound(std::span<const Shape> parts) {
    std::vector<Shape> kept;
    for (const Shape& part : parts) {
        if (!part.empty()) kept.push_back(part);
    }
    if (kept.size() <= 1) return kept.empty() ? Shape{} : kept.front();
    return detail::ShapeAccess::make(std::make_shared<detail::Compound>(std::move(kept)));
}

Shape Shape::compound(std::initializer_list<Shape> parts) {
    return compound(std::span{parts.begin(), parts.size()});
}

Shape Shape::chain(std::span<const Vec2> points, bool closed) {
    std::vector<Vec2> joints;
    for (const Vec2 point : points) {
        detail::check_point("a chain's points", point);
        if (joints.empty() || length(point - joints.back()) >= limits::min_size) {
            joints.push_back(point);
        }
    }
    if (joints.size() < 2) {
        throw Error("a chain needs two different points, but has " + std::to_string(joints.size()));
    }
    if (closed && joints.size() > 2 && length(joints.front() - joints.back()) >= limits::min_size) {
        joints.push_back(joints.front());
    }
    std::vector<Shape> links;
    for (std::size_t i = 1; i < joints.size(); ++i) {
        links.push_back(segment(joints[i - 1], joints[i]));
    }
    return compound(links);
}

Shape Shape::chain(std::initializer_list<Vec2> points, bool closed) {
    return chain(std::span{points.begin(), points.size()}, closed);
}

}  // namespace thud
