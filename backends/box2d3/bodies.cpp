#include "backends/box2d3/bodies.hpp"

#include <cassert>
#include <utility>

#include <thud/geometry/joint_spec.hpp>

namespace thud::box2d3 {
namespace {

/// In pixels: about what a body that is slow enough to sleep moves in half a step.
constexpr float min_waking_shift = 0.02F;

}  // namespace

void Bodies::add(BodyIndex index, Body body) {
    assert(!contains(index));
    if (index >= slots_.size()) slots_.resize(index + 1);
    slots_[index].body = std::move(body);
    edit(index);
}

void Bodies::remove(BodyIndex index) {
    assert(!(*this)[index].held() && "its joints and contacts go first");
    b2DestroyBody(slots_[index].body->id());
    slots_[index].body.reset();
}

Body& Bodies::edit(BodyIndex index) {
    assert(contains(index));
    if (!std::exchange(slots_[index].listed, true)) listed_.push_back(index);
    return *slots_[index].body;
}

void Bodies::edit_all() {
    for (BodyIndex index = 0; index < slots_.size(); ++index) {
        if (slots_[index].body) edit(index);
    }
}

void Bodies::add_holds(BodyIndex index, int count) {
    if (index == ground_body) return;
    Body& body = *slots_[index].body;
    body.add_holds(count);
    if (!body.held()) edit(index);
}

float Bodies::begin_step(Vec2 gravity, float step_seconds, float lead_seconds) {
    assert(due_.empty());
    float strides = pace_;
    for (const BodyIndex index : listed_) {
        slots_[index].listed = false;
        if (!slots_[index].body) continue;
        Body& body = *slots_[index].body;
        body.begin_step(gravity, lead_seconds);
        const Velocity velocity = body.velocity();
        strides = std::max(
            strides, body.strides(velocity.linear, magnitude(velocity.angular)) * step_seconds);
        due_.push_back(index);
    }
    listed_.clear();
    return strides;
}

void Bodies::begin_pass() const {
    for (const BodyIndex index : due_) slots_[index].body->begin_pass();
}

void Bodies::list_as_moved(BodyIndex index, std::vector<MovedBody>& moved) {
    Slot& slot = slots_[index];
    if (slot.moved_at >= moved.size() || moved[slot.moved_at].body != index) {
        slot.moved_at = static_cast<std::uint32_t>(moved.size());
        moved.push_back({index});
    }
    moved[slot.moved_at].pose = slot.body->pose();
}

void Bodies::shift(BodyIndex index, Vec2 move, std::vector<MovedBody>& moved) {
    Body& body = edit(index);
    body.set_pose({body.pose().position + move, body.pose().rotation});
    // A jam that goes nowhere may sleep.
    if (max_norm(move) > min_waking_shift) body.wake();
    list_as_moved(index, moved);
}

void Bodies::end_pass(b2WorldId world, float share, std::vector<MovedBody>& moved) {
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    float strides = 0;
    for (const b2BodyMoveEvent& event : std::span(events.moveEvents, events.moveCount)) {
        const BodyIndex index = index_of(event);
        Body& body = *slots_[index].body;
        strides = std::max(strides, body.take_move(event));
        if (body.dynamic()) list_as_moved(index, moved);
    }
    pace_ = strides / share;
}

std::vector<BodyIndex> Bodies::recover(b2WorldId world) {
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    std::vector<BodyIndex> diverged;
    for (b2BodyMoveEvent& event : std::span(events.moveEvents, events.moveCount)) {
        if (!(*this)[index_of(event)].diverged()) continue;
        Body& body = edit(diverged.emplace_back(index_of(event)));
        body.recover();
        event.transform = b2Body_GetTransform(body.id());
    }
    return diverged;
}

void Bodies::end_step() {
    for (const BodyIndex index : due_) {
        if (slots_[index].body->end_step()) edit(index);
    }
    due_.clear();
}

}  // namespace thud::box2d3
