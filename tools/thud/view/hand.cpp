#include "hand.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include <thud/limits.hpp>

namespace thud::command {
namespace {

Vec2 within_limits(Vec2 point) {
    constexpr Vec2 farthest{limits::coordinate, limits::coordinate};
    return min_each(max_each(point, -farthest), farthest);
}

}  // namespace

BodyId pick(const World& world, Vec2 point, float reach) {
    point = within_limits(point);
    const std::vector<BodyId> under = world.bodies_at(point);
    // Points, lines and specks could hardly be hit otherwise.
    std::vector<BodyId> near = world.bodies_overlapping(Shape::circle(reach), {point});
    near.insert(near.end(), under.begin(), under.end());
    const auto rank = [&](BodyId body) {
        return std::tuple(world.motion(body) != Motion::fixed, !world.definition(body).sensor,
                          std::ranges::find(under, body) != under.end(), body.index);
    };
    return near.empty() ? BodyId{} : std::ranges::max(near, {}, rank);
}

bool Hand::take(const World& world, BodyId body, Vec2 pointer) {
    if (!world.contains(body) || world.motion(body) == Motion::fixed) return false;
    body_ = body;
    move_to(pointer);
    grip_ = to_local(world.pose(body), pointer_);
    return true;
}

void Hand::move_to(Vec2 pointer) {
    pointer_ = within_limits(pointer);
}

void Hand::place(World& world) {
    if (!holding(world)) return;
    world.teleport(body_, within_limits(pointer_ - rotate(world.pose(body_).rotation, grip_)));
    world.detect();
}

void Hand::before_step(World& world) {
    if (!holding(world)) return;
    // The scene's own actions may have taken the body or let it go.
    if (!grabbed_ || !world.held(body_)) {
        world.grab(body_, within_limits(to_world(world.pose(body_), grip_)));
        grabbed_ = true;
    }
    world.drag(body_, pointer_);
}

void Hand::let_go(World& world, Release release) {
    if (grabbed_) world.release(body_, release);
    *this = {};
}

bool Hand::holding(const World& world) const {
    return world.contains(body_) && world.enabled(body_);
}

}  // namespace thud::command
