#include "collision/round_cast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "collision/shape_cast.hpp"

namespace thud::detail {
namespace {

// Far more than the depth of a hit, and than the rounding of any point on the path.
float margin_for(Vec2 from, Vec2 travel) {
    return 10 * sweep_depth + 2e-6F * (max_norm(from) + max_norm(travel));
}

}  // namespace

RoundCast::RoundCast(const BodyTable& bodies, const QueryFilter& filter, Vec2 from, Vec2 travel,
                     float radius)
    : BoxCast(grown({from, from}, radius + margin_for(from, travel)), travel),
      bodies_(bodies),
      filter_(filter),
      from_(from),
      radius_(radius),
      length_(std::sqrt(length_squared(travel))),
      direction_(length_ > 0 ? travel / length_ : Vec2{}),
      margin_(margin_for(from, travel)) {}

bool RoundCast::run(BodyBroadPhase& broad_phase) {
    if (length_ <= margin_) return false;
    broad_phase_ = &broad_phase;
    // Scenery first, since it is the likeliest to cut the path short.
    for (const Layer layer : {Layer::fixed, Layer::kinematic, Layer::dynamic, Layer::sensor}) {
        layer_ = layer;
        if (limit() >= 0 && (layer != Layer::sensor || filter_.sensors))
            broad_phase.cast(layer, *this);
    }
    return limit() >= 0;
}

RoundCast::Outcome RoundCast::against_disc(Vec2 from, Vec2 direction, float radius) const {
    const float ahead = -dot(from, direction);
    const float aside = cross(direction, from);
    const float outer = radius + margin_;
    if (magnitude(aside) > outer) return {};
    if (length_squared(from) <= outer * outer) return {Outcome::Kind::unclear};
    if (ahead < 0) return {};
    if (magnitude(aside) > radius - margin_) return {Outcome::Kind::unclear};
    const float half_chord = std::sqrt((radius - aside) * (radius + aside));
    return {Outcome::Kind::hit, ahead - half_chord,
            (perpendicular(direction) * aside - direction * half_chord) / radius};
}

RoundCast::Outcome RoundCast::against_box(Vec2 from, Vec2 direction, Vec2 half_size) const {
    // Mirrored so that the path runs toward the positive side of both axes.
    const Vec2 mirror{direction.x < 0 ? -1.0F : 1.0F, direction.y < 0 ? -1.0F : 1.0F};
    const Vec2 start = multiply_each(from, mirror);
    const Vec2 way = abs_each(direction);
    const Vec2 inverse{1 / std::max(way.x, 1e-20F), 1 / std::max(way.y, 1e-20F)};
    const auto entries = [&](float growth) {
        return multiply_each(-half_size - Vec2{growth, growth} - start, inverse);
    };
    const auto is_entered = [&](float growth) {
        const Vec2 in = entries(growth);
        const Vec2 out = multiply_each(half_size + Vec2{growth, growth} - start, inverse);
        return std::max({in.x, in.y, 0.0F}) <= std::min(out.x, out.y);
    };
    if (!is_entered(radius_ + margin_)) return {};
    const Vec2 outer = entries(radius_ + margin_);
    if (std::max(outer.x, outer.y) <= 0 || !is_entered(radius_ - margin_))
        return {Outcome::Kind::unclear};

    const Vec2 in = entries(radius_);
    const float distance = std::max(in.x, in.y);
    const Vec2 center = from + direction * distance;
    const float past_corner =
        in.x > in.y ? magnitude(center.y) - half_size.y : magnitude(center.x) - half_size.x;
    if (past_corner < -margin_) {
        return {Outcome::Kind::hit, distance,
                in.x > in.y ? Vec2{-mirror.x, 0} : Vec2{0, -mirror.y}};
    }
    if (past_corner < margin_) return {Outcome::Kind::unclear};
    const Vec2 corner{std::copysign(half_size.x, center.x), std::copysign(half_size.y, center.y)};
    return against_disc(from - corner, direction, radius_);
}

// Cyrus and Beck's clipping, of the polygon grown and shrunk by the margin too.
RoundCast::Outcome RoundCast::against_polygon(Vec2 from, Vec2 direction,
                                              const ConvexView& polygon) const {
    struct Crossing {
        float enter = std::numeric_limits<float>::lowest();
        float exit = std::numeric_limits<float>::max();
        std::size_t face = 0;
    };
    const auto clipped = [&](float growth) {
        Crossing span;
        for (std::size_t i = 0; i < polygon.vertices.size(); ++i) {
            const float outside = dot(polygon.normals[i], from - polygon.vertices[i]) - growth;
            const float closing = -dot(polygon.normals[i], direction);
            if (closing > 0 && outside / closing > span.enter)
                span = {outside / closing, span.exit, i};
            if (closing < 0) span.exit = std::min(span.exit, outside / closing);
            if (closing == 0 && outside > 0) span.exit = -1;
        }
        return span;
    };
    const Crossing outer = clipped(margin_);
    if (std::max(outer.enter, 0.0F) > outer.exit) return {};
    const Crossing inner = clipped(-margin_);
    if (outer.enter <= 0 || inner.enter > inner.exit || inner.face != outer.face)
        return {Outcome::Kind::unclear};
    const Vec2 normal = polygon.normals[inner.face];
    const Vec2 point = from + direction * ((outer.enter + inner.enter) / 2);
    const Vec2 start = polygon.vertices[inner.face];
    const Vec2 end = polygon.vertices[(inner.face + 1) % polygon.vertices.size()];
    const Vec2 along = perpendicular(normal);
    if (std::min(dot(point - start, along), dot(end - point, along)) < margin_)
        return {Outcome::Kind::unclear};
    return {Outcome::Kind::hit, (outer.enter + inner.enter) / 2, normal};
}

RoundCast::Outcome RoundCast::against(const BodyRecord& record) const {
    const Primitive& shape = ShapeAccess::primitive(record.shape);
    const Vec2 from = (from_ - record.pose.position) - rotate(record.pose.rotation, shape.first);
    if (shape.kind == Primitive::Kind::circle)
        return against_disc(from, direction_, shape.radius + radius_);
    if (const Geometry* geometry = ShapeAccess::geometry(record.shape);
        geometry != nullptr && radius_ == 0) {
        if (const std::optional<ConvexView> polygon = geometry->convex();
            polygon && polygon->vertices.size() > 2) {
            Outcome outcome = against_polygon(to_local(record.pose, from_),
                                              unrotate(record.pose.rotation, direction_), *polygon);
            outcome.normal = rotate(record.pose.rotation, outcome.normal);
            return outcome;
        }
    }
    if (shape.kind != Primitive::Kind::box) {
        return {reaches(record.bounds()) ? Outcome::Kind::unclear : Outcome::Kind::miss};
    }
    const Rotation turn = record.pose.rotation * shape.rotation;
    Outcome outcome = against_box(unrotate(turn, from), unrotate(turn, direction_), shape.second);
    outcome.normal = rotate(turn, outcome.normal);
    return outcome;
}

void RoundCast::visit(std::uint32_t body) {
    bodies_.prefetch(body);
    const bool known = hit_ && hit_->body.index == body;
    if (known || !broad_phase_->holds(layer_, body) || !passes(bodies_, body, filter_)) return;
    const auto [kind, distance, normal] = against(bodies_[body]);
    if (kind == Outcome::Kind::miss) return;
    if (kind == Outcome::Kind::unclear) return shorten(-1);

    // How much deeper than the surface the path goes before it ends, or hits something else.
    const float depth =
        ((hit_ ? hit_->fraction : 1) * length_ - distance) * -dot(normal, direction_);
    if (depth < -margin_) return;
    if (depth < margin_) return shorten(-1);
    hit_ = {bodies_.id_of(body), from_ + direction_ * distance - normal * radius_, normal,
            distance / length_};
    shorten(hit_->fraction);
}

}  // namespace thud::detail
