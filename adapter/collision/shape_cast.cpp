#include "collision/shape_cast.hpp"

#include <algorithm>

namespace thud::detail {
namespace {

// In pixels. A ray that is moved aside by this much is well inside what it grazed.
constexpr float aside = 3 * sweep_depth;
// In pixels along the ray: two sides that are entered within this are entered together.
constexpr float same_place = 8 * aside;

bool nearer(const Hit& a, const Hit& b) {
    return a.fraction != b.fraction ? a.fraction < b.fraction : a.body < b.body;
}

}  // namespace

bool passes(const BodyTable& bodies, BodyIndex body, const QueryFilter& filter) {
    const BodyRecord& record = bodies[body];
    return (record.filter.category & filter.mask) != 0 && (filter.sensors || !record.sensor) &&
           filter.group.value_or(record.filter.group) == record.filter.group &&
           bodies.id_of(body) != filter.ignore;
}

void find_near(const BodyTable& bodies, BodyBroadPhase& broad_phase, const Bounds& region,
               const QueryFilter& filter, std::vector<BodyIndex>& found) {
    found.clear();
    // Bounds are rounded, by more the farther they are from the origin.
    const float rounding = 0.01F + 1e-6F * largest_coordinate(region);
    for (const Layer layer : all_layers) {
        if (layer == Layer::sensor && !filter.sensors) continue;
        broad_phase.query(layer, grown(region, rounding), found);
    }
    std::erase_if(found, [&](BodyIndex body) { return !passes(bodies, body, filter); });
}

std::span<const Hit> ShapeCast::run(const QueryFilter& filter, bool nearest_only) {
    room_.tested.clear();
    room_.grazed.clear();
    room_.hits.clear();
    // A long slanting path has a huge bounding box, most of which it never enters.
    const float across = std::min(magnitude(travel_.x), magnitude(travel_.y));
    const float span = nearest_only ? max_norm(travel_) : across;
    const int stretches = std::clamp(static_cast<int>(span / 256), 1, 256);
    const float share = 1 / static_cast<float>(stretches);
    const Bounds at_start = mover_.shape.bounds(mover_.pose);
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const float from = static_cast<float>(stretch) * share;
        if (nearest_only && !room_.hits.empty() &&
            std::ranges::min(room_.hits, nearer).fraction < from)
            break;
        find_near(bodies_, broad_phase_, swept(shifted(at_start, travel_ * from), travel_ * share),
                  filter, room_.found);
        test_new_bodies();
    }
    std::ranges::sort(room_.grazed);
    bool more = room_.grazed.size() > 1;
    while (more) more = add_hit_in_join(room_.grazed) && !nearest_only && room_.grazed.size() > 1;

    std::ranges::sort(room_.hits, nearer);
    if (nearest_only && !room_.hits.empty())
        room_.hits.front().normal = outward_normal(room_.hits.front());
    return room_.hits;
}

void ShapeCast::test_new_bodies() {
    const auto known = static_cast<std::ptrdiff_t>(room_.tested.size());
    for (const BodyIndex body : room_.found) {
        if (std::binary_search(room_.tested.begin(), room_.tested.begin() + known, body)) continue;
        room_.tested.push_back(body);
        test(body);
    }
    if (std::ssize(room_.tested) > known) std::ranges::sort(room_.tested);
}

void ShapeCast::test(BodyIndex body) {
    const BodyRecord& record = bodies_[body];
    const PlacedShape obstacle = record.placed();
    if (room_.tester.overlaps(obstacle, mover_)) {
        return add({.body = bodies_.id_of(body), .point = mover_.pose.position});
    }
    if (const std::optional<Hit> hit = first_hit({&body, 1}, {}, 0)) add(*hit);
    if (mover_.shape.area() > 0 || travel_ == Vec2{}) return;

    // Only a body whose bounds the path comes that near to can have a part in a join.
    const Bounds reach = grown(
        Bounds::around(record.bounds().center() - mover_.shape.bounds(mover_.pose).center(),
                       (record.bounds().size() + mover_.shape.bounds(mover_.pose).size()) / 2),
        aside);
    const Vec2 across = perpendicular(travel_);
    if (2 * magnitude(dot(across, reach.center())) > dot(abs_each(across), reach.size())) return;
    if (layer_of(record) == Layer::fixed) room_.grazed.push_back(body);
    if (ShapeAccess::geometry(record.shape) != nullptr) {
        room_.alone.assign(1, body);
        add_hit_in_join(room_.alone);
    }
}

void ShapeCast::add(const Hit& hit) {
    const auto known = std::ranges::find(room_.hits, hit.body, &Hit::body);
    if (known == room_.hits.end()) return room_.hits.push_back(hit);
    if (known->fraction > hit.fraction + same_place / length(travel_)) *known = hit;
}

/// The normal is zero if it starts inside.
std::optional<Hit> ShapeCast::first_hit(std::span<const BodyIndex> solid, Vec2 offset, float from) {
    const PlacedShape mover{mover_.shape,
                            {mover_.pose.position + travel_ * from + offset, mover_.pose.rotation}};
    std::optional<Hit> first;
    for (const BodyIndex body : solid) {
        const std::optional<SweepHit> hit = room_.sweeper.sweep(
            bodies_[body].placed(), mover, travel_ * (1 - from), StartInside::hits);
        if (!hit) continue;
        const bool inside = hit->start_depth > 0 && offset != Vec2{};
        const Hit found{bodies_.id_of(body), hit->point - offset, inside ? Vec2{} : hit->normal,
                        from + hit->fraction * (1 - from)};
        if (!first || nearer(found, *first)) first = found;
    }
    return first;
}

// A ray that runs exactly between two pieces, or through the point where two corners meet, only
// grazes each. It is in the solid where a ray just to its left and one just to its right both are.
bool ShapeCast::add_hit_in_join(std::vector<BodyIndex>& solid) {
    const float distance = length(travel_);
    const Vec2 left_offset = perpendicular(travel_ / distance) * aside;
    // The side that was entered last, which is where the join begins.
    Hit entry{.point = mover_.pose.position};
    while (true) {
        const std::optional<Hit> left = first_hit(solid, left_offset, entry.fraction);
        const std::optional<Hit> right =
            left ? first_hit(solid, -left_offset, entry.fraction) : std::nullopt;
        if (!right) return false;
        const Hit later = std::max(*left, *right, nearer);
        const bool moved_on = later.fraction > entry.fraction;
        if (moved_on || !later.started_inside()) entry = later;
        if (moved_on && magnitude(left->fraction - right->fraction) * distance > same_place)
            continue;

        if (!left->started_inside() && !right->started_inside()) {
            entry.normal = normalized(left->normal + right->normal, travel_ / -distance);
            entry.point = lerp(left->point, right->point, 0.5F);
        }
        for (const BodyId body : {left->body, right->body}) {
            add({body, entry.point, entry.normal, entry.fraction});
            std::erase(solid, body.index);
        }
        return true;
    }
}

// A corner that lands on a seam meets the corners of two pieces, whose normals lead into the solid.
// The surface there is the face that no piece carries on from.
Vec2 ShapeCast::outward_normal(const Hit& hit) {
    const BodyRecord& record = bodies_[hit.body.index];
    const bool adjoins = layer_of(record) == Layer::fixed && room_.tested.size() > 1;
    if (hit.started_inside() || (!adjoins && ShapeAccess::geometry(record.shape) == nullptr))
        return hit.normal;
    const Bounds spot = grown(Bounds{}, weld_distance(hit.point));
    std::vector<Convex>& pieces = room_.pieces;
    pieces.clear();
    for (const BodyIndex body : room_.tested) {
        if (body != hit.body.index && !(adjoins && layer_of(bodies_[body]) == Layer::fixed))
            continue;
        if (!meet(bodies_[body].bounds(), shifted(spot, hit.point))) continue;
        append_placed_pieces(bodies_[body].shape, bodies_[body].pose, hit.point, spot, pieces);
    }
    const auto in_seam = [&](Vec2 normal) {
        return std::ranges::any_of(
            pieces, [&](const Convex& piece) { return carries_on(piece, {}, normal); });
    };
    if (pieces.size() < 2 || !in_seam(hit.normal)) return hit.normal;

    std::optional<Vec2> best;
    for (const Convex& piece : pieces) {
        for (const Vec2 normal : piece.view().normals) {
            const bool holds_point = magnitude(reach_along(piece, normal)) <= spot.max.x;
            const bool opposes =
                dot(normal, travel_) < std::min(0.0F, dot(best.value_or(Vec2{}), travel_));
            if (holds_point && opposes && !in_seam(normal)) best = normal;
        }
    }
    return best.value_or(hit.normal);
}

}  // namespace thud::detail
