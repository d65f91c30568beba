#include "mover/pusher.hpp"

#include <algorithm>

namespace thud::detail {
namespace {

// A heap of more bodies than this stands like a wall.
constexpr std::size_t max_pushed = 64;
// A surface met at less than about 50° turns a pushed body aside rather than stopping it.
constexpr float max_glancing = 0.75F;

float thickness_of(const BodyRecord& record) {
    const Vec2 size = record.shape.bounds().size();
    return std::min(size.x, size.y);
}

}  // namespace

float Pusher::room_for(BodyIndex body, Vec2 direction, Vec2 up, float max_mass) {
    direction_ = direction;
    up_ = up;
    max_mass_ = max_mass;
    // Any deeper, and an engine that finds contacts late might put the body out sideways.
    wanted_ = std::max(thickness_of(parts_.bodies[body]) / 6, 1.0F);
    reached_.clear();
    return room_at_depth(body, 0);
}

float Pusher::room_at_depth(BodyIndex body, std::size_t depth) {
    const auto known = std::ranges::find(reached_, body, &std::pair<BodyIndex, float>::first);
    if (known != reached_.end()) return known->second;
    const BodyRecord& record = parts_.bodies[body];
    if (reached_.size() == max_pushed || mass_of(record).mass > max_mass_) return 0;
    const std::size_t slot = reached_.size();
    reached_.emplace_back(body, wanted_);

    // A resting body lies a little inside what holds it, and would catch on every join.
    const float inset = std::min(0.75F * parts_.simulation.settings().contact_tolerance(),
                                 thickness_of(record) / 4);
    if (depth == surroundings_.size()) surroundings_.emplace_back(parts_, memories_);
    surroundings_[depth].reset(body, record.pose, up_, inset);
    const float room = std::min(free_run(surroundings_[depth], inset, depth), wanted_);
    reached_[slot].second = room;
    return room;
}

// Negative for a body that is squeezed already, so that errors do not add up along a row.
float Pusher::free_run(Surroundings& around, float inset, std::size_t depth) {
    constexpr int max_turns = 2;
    Vec2 at{};
    Vec2 heading = direction_;
    for (int turns = 0;;) {
        const float reach = (wanted_ - dot(at, direction_)) / dot(heading, direction_) + 2 * inset;
        const std::optional<Touch> touch = around.cast(at, heading * reach);
        if (!touch) return wanted_;
        const Neighbour& other = *around.find(touch->body);
        if (other.motion == Motion::dynamic && !other.give) {
            around.give_way(touch->body, direction_ * room_at_depth(touch->body, depth + 1));
            continue;
        }
        const float closing = std::max(-dot(touch->normal, heading), 0.01F);
        const float run = touch->fraction * reach - (touch->start_depth + inset) / closing;
        const bool glancing = std::abs(dot(touch->normal, direction_)) < max_glancing;
        if (!glancing) return dot(at + heading * run, direction_);
        at += heading * std::max(run, 0.0F);
        if (turns++ == max_turns) return dot(at, direction_);
        heading = normalized(direction_ - touch->normal * dot(direction_, touch->normal));
    }
}

}  // namespace thud::detail
