#include "mover/surroundings.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace thud::detail {
namespace {

// In pixels. Fetching a little more than a sweep needs lets one fetch serve a whole move.
constexpr float spare_cover = 24;
// Touches this close together along a sweep, in pixels, count as one moment.
constexpr float same_moment = 0.01F;

void draw_in(Convex& piece, float inset) {
    if (piece.count < 3) {
        piece.radius = std::max(piece.radius - inset, 0.5F * piece.radius);
        return;
    }
    Vec2 middle{};
    for (const Vec2 vertex : piece.view().vertices) middle += vertex;
    middle = middle / static_cast<float>(piece.count);
    // A sliver must not turn inside out.
    for (std::size_t i = 0; i < piece.count; ++i) {
        inset = std::min(inset, 0.5F * dot(piece.normals[i], piece.vertices[i] - middle));
    }
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Vec2 before = piece.normals[(i + piece.count - 1) % piece.count];
        const Vec2 after = piece.normals[i];
        piece.vertices[i] -= (before + after) * (inset / std::max(1 + dot(before, after), 0.01F));
    }
}

Vec2 top_face_at(const Convex& piece, const SweepHit& hit, Vec2 up) {
    constexpr float on_face = 0.05F;
    Vec2 best = hit.normal;
    if (piece.count < 2) return best;
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Vec2 normal = piece.normals[i];
        const float height = dot(normal, hit.point - piece.vertices[i]) - piece.radius;
        if (std::abs(height) < on_face && dot(normal, up) > dot(best, up)) best = normal;
    }
    return best;
}

}  // namespace

void Surroundings::reset(BodyIndex body, const Pose& pose, Vec2 up, float inset) {
    body_ = body;
    origin_ = pose.position;
    rotation_ = pose.rotation;
    up_ = up;
    own_pieces_.clear();
    append_pieces(solid_of(parts_.bodies[body].shape), everywhere, own_pieces_);
    bounds_ = own_pieces_.empty() ? Bounds{} : Bounds::empty();
    feet_ = std::numeric_limits<float>::max();
    for (Convex& piece : own_pieces_) {
        piece = placed(piece, pose, origin_);
        if (inset > 0) draw_in(piece, inset);
        bounds_ = merged(bounds_, bounds_of(piece.view()));
        for (const Vec2 vertex : piece.view().vertices) {
            feet_ = std::min(feet_, dot(vertex, up) - piece.radius);
        }
    }
    covered_ = Bounds::empty();
    neighbours_.clear();
    obstacles_.clear();
    cover(bounds_);
}

const MoverMemory* Surroundings::memory_of(BodyIndex body) const {
    const bool known =
        body < memories_.size() && memories_[body].mover == parts_.bodies.id_of(body);
    return known ? &memories_[body] : nullptr;
}

const Neighbour* Surroundings::find(BodyIndex body) const {
    const auto found = std::ranges::find(neighbours_, body, &Neighbour::body);
    return found != neighbours_.end() ? &*found : nullptr;
}

float Surroundings::rounding() const {
    return std::numeric_limits<float>::epsilon() * sum_norm(origin_);
}

// How far the body will rise in the next step, by itself or on what is up to `levels` below it.
float Surroundings::coming_rise(BodyIndex body, int levels) const {
    const BodyRecord& record = parts_.bodies[body];
    if (!record.dynamic()) {
        return dot(parts_.kinematics.next_pose(body).position - record.pose.position, up_);
    }
    const float speed = dot(parts_.simulation.velocity(body).linear, up_);
    float rise = std::max(speed * parts_.simulation.settings().step_seconds, 0.0F);
    if (levels == 0) return rise;
    parts_.contacts.for_each_neighbour(body, [&](BodyIndex other) {
        const BodyRecord& base = parts_.bodies[other];
        if (other == body_ || base.sensor || base.motion == Motion::fixed) return;
        const bool below = dot(record.bounds().center() - base.bounds().center(), up_) > 1;
        if (below) rise = std::max(rise, coming_rise(other, levels - 1));
    });
    return rise;
}

Neighbour Surroundings::neighbour_of(BodyIndex body) const {
    const BodyRecord& record = parts_.bodies[body];
    Neighbour other{body, record.motion, record.pose, record.pose, record.one_way};
    if (record.motion == Motion::fixed) return other;

    const BodyId id = parts_.bodies.id_of(body);
    const MoverMemory* own = memory();
    if (record.motion == Motion::kinematic) {
        other.pose = parts_.kinematics.next_pose(body);
        other.is_mover = memory_of(body) != nullptr;
    } else if (own != nullptr && own->ground == id) {
        // A rider that lagged behind a rising crate would hold it down, and one that kept up with
        // a sinking crate would drive it through the floor.
        const Vec2 velocity = parts_.simulation.velocity(body).linear;
        const Vec2 sideways = velocity - up_ * dot(velocity, up_);
        constexpr int tallest_stack = 4;
        other.pose.position += sideways * parts_.simulation.settings().step_seconds +
                               up_ * coming_rise(body, tallest_stack);
    }
    if (own != nullptr) {
        const auto seen = std::ranges::find(own->sightings, id, &MoverMemory::Sighting::body);
        if (seen != own->sightings.end()) other.before = seen->pose;
    }
    return other;
}

Vec2 Surroundings::shift_of(const Neighbour& other, Vec2 point) const {
    const Vec2 slid = other.pose.position - other.before.position;
    if (other.pose.rotation == other.before.rotation) return slid;
    const Vec2 arm = point + (origin_ - other.before.position);
    return slid + rotate(other.pose.rotation, unrotate(other.before.rotation, arm)) - arm;
}

void Surroundings::add_obstacles(BodyIndex body) {
    const Neighbour* known = find(body);
    const Neighbour other = known != nullptr ? *known : neighbour_of(body);
    const Vec2 give = other.give.value_or(Vec2{});
    const Bounds region = swept(covered_, shift_of(other, {}));
    const Pose pose{other.pose.position - origin_ + give, other.pose.rotation};
    pieces_.clear();
    append_pieces(solid_against(parts_.bodies[body], parts_.bodies[body_]),
                  grown(to_world(inverse(pose), region), 1 + rounding()), pieces_);

    const std::size_t owner = known != nullptr
                                  ? static_cast<std::size_t>(known - neighbours_.data())
                                  : neighbours_.size();
    for (Convex piece : pieces_) {
        piece = placed(piece, other.pose, origin_);
        for (Vec2& vertex : piece.vertices) vertex += give;
        const Bounds bounds = bounds_of(piece.view());
        if (!meet(bounds, region)) continue;
        if (owner == neighbours_.size()) neighbours_.push_back(other);
        obstacles_.push_back({piece, bounds, owner});
    }
}

void Surroundings::cover(const Bounds& region) {
    if (own_pieces_.empty() || contains(covered_, region)) return;
    covered_ = grown(region, spare_cover);
    const Bounds in_world = grown(shifted(covered_, origin_), 1 + rounding());
    obstacles_.clear();
    const float stride = parts_.kinematics.longest_stride();
    for (const BodyIndex other : caster_.candidates(body_, solid_layers, in_world, stride)) {
        add_obstacles(other);
    }
}

void Surroundings::give_way(BodyIndex body, Vec2 offset) {
    assert(find(body) != nullptr);
    std::ranges::find(neighbours_, body, &Neighbour::body)->give = offset;
    for (Obstacle& obstacle : obstacles_) {
        if (owner(obstacle).body != body) continue;
        for (Vec2& vertex : obstacle.piece.vertices) vertex += offset;
        obstacle.bounds = shifted(obstacle.bounds, offset);
    }
}

// A one-way body holds only what is on its top. It keeps what it held before even if it has tilted
// into it a little.
bool Surroundings::holds(const Neighbour& other, Vec2 normal, float depth) const {
    if (!other.one_way) return true;
    const MoverMemory* own = memory();
    const bool tilted_under_it = own != nullptr && own->ground == parts_.bodies.id_of(other.body) &&
                                 other.pose.rotation != other.before.rotation;
    const float slack = tilted_under_it ? parts_.simulation.settings().contact_tolerance() : 0.02F;
    return parts_.rules.one_way().faces_up(other.body, normal) && depth <= slack + rounding();
}

std::optional<Touch> Surroundings::cast_at(const Obstacle& obstacle, Vec2 from, Vec2 travel,
                                           StartInside inside) const {
    if (!meet(swept(bounds_at(from), travel), grown(obstacle.bounds, same_moment))) {
        return std::nullopt;
    }
    std::optional<SweepHit> first;
    for (const Convex& own : own_pieces_) {
        const std::optional<SweepHit> hit =
            sweep(obstacle.piece.view(), own.view(), {from}, travel, inside);
        if (hit && (!first || hit->fraction < first->fraction)) first = hit;
    }
    if (!first || !holds(owner(obstacle), first->normal, first->start_depth)) return std::nullopt;
    return Touch{*first, owner(obstacle).body, top_face_at(obstacle.piece, *first, up_)};
}

bool Surroundings::is_in_seam(const Touch& touch, const Skip& skip) const {
    return std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
        return !skip.covers(owner(obstacle)) && !owner(obstacle).one_way &&
               carries_on(obstacle.piece, touch.point, touch.normal);
    });
}

std::optional<Touch> Surroundings::cast(Vec2 from, Vec2 travel, const Skip& skip) {
    touches_.clear();
    if (travel == Vec2{}) return std::nullopt;
    cover(swept(bounds_at(from), travel));
    float earliest = 1;
    for (const Obstacle& obstacle : obstacles_) {
        if (skip.covers(owner(obstacle))) continue;
        if (const std::optional<Touch> touch = cast_at(obstacle, from, travel)) {
            touches_.push_back(*touch);
            earliest = std::min(earliest, touch->fraction);
        }
    }
    const float latest = earliest + same_moment / length(travel);
    std::erase_if(touches_, [&](const Touch& touch) { return touch.fraction > latest; });
    for (Touch& touch : touches_) touch.fraction = earliest;
    if (touches_.empty()) return std::nullopt;
    return std::ranges::max(touches_, {}, [&](const Touch& touch) {
        return std::pair{!is_in_seam(touch, skip), dot(touch.normal, up_)};
    });
}

std::optional<Separation> Surroundings::separation(const Obstacle& obstacle, Vec2 at,
                                                   float reach) const {
    if (!meet(grown(bounds_at(at), reach), obstacle.bounds)) return std::nullopt;
    std::optional<Separation> least;
    for (const Convex& own : own_pieces_) {
        const std::optional<Separation> found =
            native_separation(obstacle.piece.view(), own.view(), {at}, reach);
        if (found && found->gap <= (least ? least->gap : reach)) least = found;
    }
    if (least && !holds(owner(obstacle), least->normal, -least->gap)) return std::nullopt;
    return least;
}

}  // namespace thud::detail
