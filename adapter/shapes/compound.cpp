#include <mutex>

#include <thud/error.hpp>

#include "shapes/geometry.hpp"
#include "shapes/joins.hpp"
#include "shapes/mass.hpp"
#include "shapes/part_index.hpp"
#include "shapes/primitive.hpp"
#include "shapes/recipe.hpp"
#include "support/checks.hpp"
#include "support/counts.hpp"

namespace thud {
namespace detail {
namespace {

class Compound final : public Geometry {
public:
    Compound(std::vector<Shape> parts, Bulk bulk) : parts_(std::move(parts)), bulk_(bulk) {
        std::vector<Bounds> boxes;
        std::vector<MassProperties> masses;
        for (const Shape& part : parts_) {
            boxes.push_back(part.bounds());
            masses.push_back(mass_of(part));
            area_ += part.area();
            const Geometry* geometry = ShapeAccess::geometry(part);
            frame_ = merged(frame_, part.frame());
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
        has_thin_pieces_ = std::ranges::any_of(parts_, detail::has_thin_pieces);
    }

    [[nodiscard]] Recipe recipe() const override { return {Recipe::Parts{parts_}}; }
    [[nodiscard]] Bulk bulk() const override { return bulk_; }

    [[nodiscard]] Bounds bounds(const Pose& pose) const override {
        if (pose.rotation == Rotation{}) return shifted(index_.bounds(), pose.position);
        Bounds all = extremes_.bounds(pose);
        for (const Geometry* part : concave_parts_) all = merged(all, part->bounds(pose));
        return all;
    }

    [[nodiscard]] MassProperties mass() const override { return mass_; }
    [[nodiscard]] float area() const override { return static_cast<float>(area_); }
    [[nodiscard]] Bounds frame() const override { return frame_; }
    [[nodiscard]] bool has_thin_pieces() const override { return has_thin_pieces_; }

    // Made on first use, since a mask traces its outline to answer.
    [[nodiscard]] const Shape* solid() const override {
        std::call_once(solid_made_, [&] {
            const auto is_own_solid = [](const Shape& part) { return &solid_of(part) == &part; };
            if (std::ranges::all_of(parts_, is_own_solid)) return;
            solid_ = with_each_part([](const Shape& part) { return solid_of(part); });
        });
        return solid_ ? &*solid_ : nullptr;
    }

    [[nodiscard]] Shape transformed(const Affine& map) const override {
        return with_each_part([&](const Shape& part) { return part.transformed(map); });
    }

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override {
        index_.for_each(region,
                        [&](std::size_t i) { detail::append_pieces(parts_[i], region, pieces); });
    }

    // One part's yes is enough, but a no needs every part nearby to have a test of its own.
    [[nodiscard]] std::optional<bool> overlaps(const Shape& other,
                                               const Pose& other_in_this) const override {
        if (concave_parts_.empty()) return std::nullopt;
        std::optional<bool> answer = false;
        index_.for_each(other.bounds(other_in_this), [&](std::size_t i) {
            if (answer == true) return;
            const Geometry* part = ShapeAccess::geometry(parts_[i]);
            const std::optional<bool> own =
                part != nullptr ? part->overlaps(other, other_in_this) : std::nullopt;
            if (own != false) answer = own;
        });
        return answer;
    }

private:
    template <class Change>
    [[nodiscard]] Shape with_each_part(Change change) const {
        std::vector<Shape> changed;
        changed.reserve(parts_.size());
        for (const Shape& part : parts_) changed.push_back(change(part));
        // The limits were met when it was first made, and a step that asks for this must not fail.
        return ShapeAccess::make(std::make_shared<Compound>(std::move(changed), bulk_));
    }

    std::vector<Shape> parts_;
    Bulk bulk_;
    PartIndex index_;
    /// Of the convex parts.
    Extremes extremes_;
    std::vector<const Geometry*> concave_parts_;
    mutable std::once_flag solid_made_;
    mutable std::optional<Shape> solid_;
    Bounds frame_ = Bounds::empty();
    MassProperties mass_;
    double area_ = 0;
    bool has_thin_pieces_ = false;
};

}  // namespace
}  // namespace detail

Shape Shape::compound(std::span<const Shape> parts) {
    std::vector<Shape> kept;
    for (const Shape& part : parts) {
        if (!part.is_empty()) kept.push_back(part);
    }
    if (kept.size() <= 1) return kept.empty() ? Shape{} : kept.front();
    detail::Bulk bulk{.pieces = 0};
    for (const Shape& part : kept) {
        const detail::Bulk own = detail::bulk_of(part);
        bulk = {bulk.pieces + own.pieces, std::max(bulk.depth, own.depth + 1)};
        detail::check_count(bulk.pieces, limits::compound_pieces, "pieces in a compound");
    }
    detail::check_count(bulk.depth, limits::shape_nesting, "shapes nested in each other");
    return detail::ShapeAccess::make(std::make_shared<detail::Compound>(std::move(kept), bulk));
}

Shape Shape::compound(std::initializer_list<Shape> parts) {
    return compound(std::span{parts.begin(), parts.size()});
}

Shape Shape::chain(std::span<const Vec2> points, bool closed) {
    detail::check_count(points.size(), limits::shape_points, "points in a chain");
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
