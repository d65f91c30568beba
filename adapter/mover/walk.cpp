// A platformer's move. Sideways and vertical travel are made in turn, so that neither leaks into
// the other: gravity does not drag it down a slope, and running does not lift it up a cliff.

#include <algorithm>

#include "mover/move.hpp"

namespace thud::detail {

void Move::walk(Vec2 travel) {
    // In pixels. Short strides keep a long move near its straight line, and near the ground.
    constexpr float longest_stride = 8;
    constexpr float max_strides = 256;
    const Vec2 right = perpendicular(stance_.up);
    const float strides =
        std::clamp(std::ceil(std::abs(dot(travel, right)) / longest_stride), 1.0F, max_strides);
    const Vec2 sideways = right * (dot(travel, right) / strides);
    // Rounding leaves a level move a trace of rise when up is slanted.
    const float height = dot(travel, stance_.up);
    const float rise = std::abs(height) > 1e-6F * length(travel) ? height / strides : 0;
    const float steepest = std::sqrt(1 - stance_.min_rise * stance_.min_rise) / stance_.min_rise;

    for (int stride = 0; stride < static_cast<int>(strides); ++stride) {
        if (rise > 0) {
            ground_.reset();
            go_vertically(rise);
            go_sideways(sideways);
            continue;
        }
        const Vec2 before = at_;
        go_sideways(sideways);
        const float climbed = std::max(dot(at_ - before, stance_.up), 0.0F);
        const float descent = climbed + steepest * length(sideways) + options_.step_height;
        if (ground_ && keep_to_ground(descent)) continue;
        ground_.reset();
        go_vertically(rise);
        if (!ground_) keep_to_ground(0);
    }
}

// `left` is the share of `heading` that is still to go.
std::optional<Touch> Move::go_until_touch(Vec2 heading, float& left) {
    const std::optional<Touch> touch = around_.cast(at_, heading * left);
    const float fraction = touch ? touch->fraction : 1;
    at_ += heading * (left * fraction);
    left *= 1 - fraction;
    return touch;
}

void Move::go_sideways(Vec2 travel) {
    constexpr int max_sweeps = 12;
    Vec2 heading = travel;
    float left = 1;
    for (int sweep = 0; sweep < max_sweeps && left > 0; ++sweep) {
        const std::optional<Touch> touch = go_until_touch(heading, left);
        if (!touch) return;
        if (stance_.is_ground(touch->normal)) {
            note(*touch);
            heading = travel + stance_.out_of(touch->normal, -dot(travel, touch->normal));
            continue;
        }
        if (ground_) {
            // The tops of a row of crates are never quite level.
            const bool uneven =
                parts_.bodies[touch->body].dynamic() || parts_.bodies[ground_->body].dynamic();
            const float unevenness = uneven ? parts_.simulation.settings().contact_tolerance() : 0;
            const float height = std::max(options_.step_height, unevenness);
            if (const std::optional<float> share = step_up(travel * left, height)) {
                left *= 1 - *share;
                heading = travel;
                continue;
            }
        }
        if (push(*touch, normalized(travel))) continue;
        note_obstacle(*touch);
        return;
    }
}

std::optional<float> Move::step_up(Vec2 travel, float height) {
    if (height == 0) return std::nullopt;
    const auto share_of = [&](Vec2 from, Vec2 way) {
        const std::optional<Touch> touch = around_.cast(from, way);
        return touch ? touch->fraction : 1;
    };
    const float highest = height + ground_reach();
    const float lift = highest * share_of(at_, stance_.up * highest);
    const float share = share_of(at_ + stance_.up * lift, travel);
    if (share * length(travel) < 2 * sweep_depth) return std::nullopt;

    const Vec2 above = at_ + stance_.up * lift + travel * share;
    const std::optional<Touch> tread = around_.cast(above, stance_.up * -lift);
    const Vec2 landing = above - stance_.up * (lift * (tread ? tread->fraction : 1));
    if (tread) {
        // Something round could otherwise roll over a corner that is higher than a step.
        const bool too_high = dot(tread->point, stance_.up) - around_.feet_at(at_) > highest;
        if (too_high || !is_footing(*tread, landing)) return std::nullopt;
        note(*tread);
    }
    at_ = landing;
    return share;
}

void Move::go_vertically(float rise) {
    constexpr int max_sweeps = 8;
    const Vec2 travel = stance_.up * rise;
    Vec2 heading = travel;
    float left = 1;
    for (int sweep = 0; sweep < max_sweeps; ++sweep) {
        const std::optional<Touch> touch = go_until_touch(heading, left);
        if (!touch) return;
        if (rise < 0 && is_footing(*touch, at_)) {
            note(*touch);
            ground_ = touch;
            return;
        }
        if (rise > 0 && push(*touch, stance_.up)) continue;
        note_obstacle(*touch);
        if (stance_.is_ceiling(touch->normal) && rise > 0) return;

        const Vec2 onward = travel - touch->normal * dot(travel, touch->normal);
        const bool wedged = dot(travel, touch->normal) >= 0 ||
                            cross(onward, stance_.up) * cross(heading, stance_.up) < 0 ||
                            (sweep > 0 && std::abs(dot(touch->normal, stance_.up)) < 1e-3F);
        if (wedged) {
            // Two steep sides that hold it count as ground, or it could never jump out.
            result_.at_ceiling = result_.at_ceiling || rise > 0;
            if (rise < 0) ground_ = Touch{{0, touch->point, stance_.up}, touch->body};
            return;
        }
        heading = onward;
    }
}

bool Move::keep_to_ground(float reach) {
    const Vec2 down = stance_.up * -(reach + ground_reach());
    const std::optional<Touch> touch = around_.cast(at_, down);
    if (!touch || !is_footing(*touch, at_ + down * touch->fraction)) return false;
    at_ += down * touch->fraction;
    note(*touch);
    ground_ = touch;
    return true;
}

// A one-way body lets go of what is inside it, so this need only start the fall.
void Move::drop_through() {
    const Vec2 down = stance_.up * -(4 * ground_reach());
    const std::optional<Touch> under = around_.cast(at_, down);
    if (!under || !around_.find(under->body)->one_way) return;
    const std::optional<Touch> solid = around_.cast(at_, down, {.one_way = true});
    if (solid) return;
    at_ += down;
    ground_.reset();
}

// Round feet meet the edge of a step at a steep angle, though its top is level.
bool Move::is_footing(const Touch& touch, Vec2 at) const {
    if (stance_.is_ground(touch.normal)) return true;
    const float height = dot(touch.point, stance_.up) - around_.feet_at(at);
    return stance_.is_ground(touch.top_face) && dot(touch.normal, stance_.up) > 0 &&
           height > sweep_depth && height <= options_.step_height + ground_reach();
}

}  // namespace thud::detail
