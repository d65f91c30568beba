#include "mover/move.hpp"

#include <algorithm>
#include <cassert>

#include "model/body_parts.hpp"
#include "mover/clearance.hpp"

namespace thud::detail {
namespace {

Stance stance_of(const MoveOptions& options, const Config& config) {
    const Vec2 screen_up{0, config.y_axis == YAxis::down ? -1.0F : 1.0F};
    // A slope of exactly the limit is ground, however its normal was rounded.
    return {normalized(options.up.value_or(screen_up)), options.max_slope.rotation().cos - 1e-4F,
            options.platformer};
}

Vec2 along_surface(Vec2 travel, Vec2 normal) {
    return travel - normal * dot(travel, normal);
}

}  // namespace

Move::Move(Movers& movers, BodyIndex body, const MoveOptions& options)
    : parts_(movers.parts),
      around_(movers.around),
      pusher_(movers.pusher),
      body_(body),
      options_(options),
      stance_(stance_of(options, parts_.config)) {
    around_.reset(body, parts_.kinematics.target_of(body), stance_.up);
}

MoveResult Move::run(Vec2 travel) {
    assert(parts_.bodies[body_].motion == Motion::kinematic);
    follow_surroundings();
    result_.carried = at_;
    if (options_.drop_through) drop_through();
    if (options_.platformer) {
        walk(travel);
    } else {
        slide(travel);
        ground_.reset();
        if (dot(travel, stance_.up) <= 0) {
            ground_ = around_.cast(at_, stance_.up * -ground_reach());
            if (ground_ && !stance_.is_ground(ground_->normal)) ground_.reset();
        }
    }
    if (ground_) {
        result_.on_ground = true;
        result_.ground = parts_.bodies.id_of(ground_->body);
        result_.ground_normal = ground_->normal;
    }
    result_.position = settled_position(around_, stance_, at_);
    result_.travel = result_.position - around_.origin() - result_.carried;
    return result_;
}

void Move::remember(MoverMemory& memory) const {
    memory.mover = parts_.bodies.id_of(body_);
    memory.position = result_.position;
    memory.ground = result_.ground;
    memory.foothold = ground_ ? ground_->point - at_ : Vec2{};
    memory.up = stance_.up;
    memory.step = parts_.moves.step_count();
    memory.sightings.clear();
    for (const Neighbour& other : around_.neighbours()) {
        if (other.motion == Motion::fixed) continue;
        memory.sightings.push_back({parts_.bodies.id_of(other.body), other.pose});
    }
}

void Move::recall_ground() {
    const MoverMemory* memory = around_.memory();
    if (memory != nullptr && memory->position == around_.origin()) {
        if (parts_.bodies.contains(memory->ground) && around_.find(memory->ground.index)) {
            ground_ =
                Touch{{.point = memory->foothold, .normal = stance_.up}, memory->ground.index};
        }
        return;
    }
    // The game has put the body here, so look at what was under it before anything moved.
    for (const Obstacle& obstacle : around_.obstacles()) {
        const Vec2 shift = around_.shift_of(around_.owner(obstacle), {});
        std::optional<Touch> touch = around_.cast_at(obstacle, shift, stance_.up * -ground_reach());
        if (!touch || !stance_.is_ground(touch->normal)) continue;
        touch->point -= shift;
        ground_ = touch;
    }
}

// The foothold keeps to its spot on the ground. A body whose up turns with the ground, as on a
// planet, also swings round its foothold.
Vec2 Move::carried_by(const Neighbour& ground) const {
    const Vec2 shift = around_.shift_of(ground, ground_->point);
    const MoverMemory* memory = around_.memory();
    if (memory == nullptr || memory->up == stance_.up) return shift;
    // Whatever the up has turned beyond the ground's own turn comes of walking.
    const float turn = (inverse(ground.before.rotation) * ground.pose.rotation).sin;
    const float swing =
        std::clamp(cross(memory->up, stance_.up), std::min(turn, 0.0F), std::max(turn, 0.0F));
    return shift + ground_->point - rotate({std::sqrt(1 - swing * swing), swing}, ground_->point);
}

Vec2 Move::carried_by_belt(const Neighbour& ground) const {
    const BodyRecord& record = parts_.bodies[ground.body];
    const MoverMemory* memory = around_.memory();
    if (!record.extras || !record.extras->has_surfaces || memory == nullptr ||
        memory->position != around_.origin())
        return {};
    const float speed =
        part_near(record, to_local(ground.before, around_.origin() + ground_->point)).surface_speed;
    const std::uint64_t steps =
        parts_.moves.step_count() - std::min(memory->step, parts_.moves.step_count());
    const float step_seconds = parts_.simulation.settings().step_seconds;
    const float since = static_cast<float>(steps) * step_seconds;
    // After longer than a frame can last, the game has not been moving it, and it is owed nothing.
    constexpr float longest_frame = 0.25F;
    const float seconds = since <= longest_frame + step_seconds ? since : step_seconds;
    return perpendicular(stance_.up) *
           (speed * seconds * (parts_.config.y_axis == YAxis::down ? 1.0F : -1.0F));
}

// A rider that stayed sunk in a crate would squeeze it out from under itself.
Vec2 Move::lift_out_of(BodyIndex crate) const {
    float lift = 0;
    for (const Obstacle& obstacle : around_.obstacles()) {
        if (around_.owner(obstacle).body != crate) continue;
        const std::optional<Separation> found = around_.separation(obstacle, at_, 0);
        if (!found || !stance_.is_ground(found->normal)) continue;
        lift = std::max(lift, -found->gap / dot(found->normal, stance_.up));
    }
    return stance_.up * lift;
}

// Seen from the neighbour, it is the body that has moved, so a sweep finds even a thin, fast one.
Vec2 Move::next_shove(const Neighbour& other) const {
    const Vec2 from = around_.shift_of(other, around_.bounds_at({}).center());
    const Vec2 travel = at_ - from;
    if (from == Vec2{}) return {};
    std::optional<Touch> first;
    for (const Obstacle& obstacle : around_.obstacles()) {
        if (around_.owner(obstacle).body != other.body) continue;
        const std::optional<Touch> touch = around_.cast_at(obstacle, from, travel);
        if (touch && (!first || touch->fraction < first->fraction)) first = touch;
    }
    if (!first) return {};
    return stance_.out_of(first->normal, -dot(travel, first->normal) * (1 - first->fraction));
}

// Another mover keeps clear of this body unless it is being forced itself.
bool Move::is_forcing(const Neighbour& other) const {
    return !other.is_mover || std::ranges::any_of(around_.obstacles(), [&](const Obstacle& piece) {
        if (around_.owner(piece).body != other.body) return false;
        const std::optional<Separation> found = around_.separation(piece, at_, 0);
        return found && found->gap < -sweep_depth;
    });
}

void Move::follow_surroundings() {
    float forced = 0;
    bool hindered = false;
    // Other movers are no obstacle to this: they are about to be carried too, or else shoved.
    const auto give_in = [&](Vec2 travel, BodyIndex cause) {
        forced += length(travel);
        hindered = slide(travel, {.body = cause, .movers = true}) || hindered;
    };

    if (options_.platformer) recall_ground();
    const BodyIndex carrier = ground_ ? ground_->body : no_index;
    if (ground_) {
        const Neighbour ground = *around_.find(carrier);
        const Vec2 shift = carried_by(ground);
        if (is_forcing(ground)) {
            give_in(shift, carrier);
        } else {
            slide(shift);
        }
        if (const Vec2 belt = carried_by_belt(ground); belt != Vec2{}) slide(belt);
        if (ground.motion == Motion::dynamic) give_in(lift_out_of(carrier), carrier);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): sliding may find more neighbours
    for (std::size_t i = 0; i < around_.neighbours().size(); ++i) {
        const Neighbour other = around_.neighbours()[i];
        const bool shoves = other.motion == Motion::kinematic && other.body != carrier;
        if (shoves && is_forcing(other)) give_in(next_shove(other), other.body);
    }

    // A body that is being crushed may squeeze aside, but not leap clear.
    constexpr float min_search = 64;
    const float reach =
        hindered ? 1 + 2 * forced : min_search + 2 * max_norm(around_.bounds_at({}).size());
    const std::optional<Vec2> free =
        nearest_free_place(around_, stance_, at_, reach, {.movers = forced > 0});
    result_.stuck = !free;
    at_ = free.value_or(at_);
}

bool Move::slide(Vec2 travel, const Skip& skip) {
    constexpr int max_sweeps = 12;
    Vec2 heading = travel;
    float left = 1;
    bool hindered = false;
    int standstills = 0;
    for (int sweep = 0; sweep < max_sweeps && standstills < 3; ++sweep) {
        const std::optional<Touch> found = around_.cast(at_, heading * left, skip);
        if (!found) {
            at_ += heading * left;
            break;
        }
        const Touch& touch = *found;
        const Vec2 advance = heading * (left * touch.fraction);
        at_ += advance;
        left *= 1 - touch.fraction;
        if (push(touch, -touch.normal)) continue;
        note_obstacle(touch);
        hindered = true;
        standstills = max_norm(advance) < sweep_depth ? standstills + 1 : 0;
        // Each slide starts again from the wish, so that a corner cannot turn the body back.
        heading = along_surface(travel, touch.normal);
        if (dot(travel, touch.normal) > 0) heading = travel;
    }
    return hindered;
}

bool Move::push(const Touch& touch, Vec2 direction) {
    const Neighbour& other = *around_.find(touch.body);
    if (other.motion != Motion::dynamic || other.give || parts_.bodies[body_].sensor) return false;
    const bool trodden_on = (ground_ && ground_->body == touch.body) ||
                            (options_.platformer && stance_.is_ground(touch.normal));
    if (trodden_on) return false;
    const float room = pusher_.room_for(touch.body, direction, stance_.up, options_.max_push_mass);
    around_.give_way(touch.body, direction * std::max(room, 0.0F));
    if (room > touch.start_depth + sweep_depth) note(touch, true);
    return true;
}

void Move::note(const Touch& touch, bool pushed) {
    const BodyId body = parts_.bodies.id_of(touch.body);
    const auto same = [&](const MoveHit& hit) {
        return hit.body == body && dot(hit.normal, touch.normal) > 0.99F;
    };
    if (result_.hit_count_ == MoveResult::max_hits || std::ranges::any_of(result_.hits(), same)) {
        return;
    }
    result_.hits_[result_.hit_count_++] = {body, around_.origin() + touch.point, touch.normal,
                                           pushed};
}

void Move::note_obstacle(const Touch& touch) {
    note(touch);
    if (stance_.is_ceiling(touch.normal)) {
        result_.at_ceiling = true;
    } else if (!stance_.is_ground(touch.normal)) {
        result_.at_wall = true;
        result_.wall_normal = touch.normal;
    }
}

}  // namespace thud::detail
