#include <algorithm>
#include <cmath>
#include <utility>

#include <thud/backend/backend.hpp>
#include <thud/detail/names.hpp>
#include <thud/scene.hpp>

#include "value.hpp"

namespace thud {
namespace {

[[noreturn]] void fail_at(const std::string& origin, const Error& error) {
    throw Error(origin.empty() ? error.what() : origin + ": " + error.what());
}

}  // namespace

std::uint64_t steps_in(double seconds, const Config& config) {
    validate(config);
    if (std::isnan(seconds) || seconds < 0 || seconds > 1e9) {
        throw Error("a time must be from 0 to 1e9 seconds, not " + std::to_string(seconds));
    }
    // 4.15 s times 60 comes to a hair over 249, and must not count as 250 steps.
    constexpr double slack = 1e-4;
    return static_cast<std::uint64_t>(std::ceil(seconds * config.steps_per_second - slack));
}

ScenePlayer::ScenePlayer(Scene scene, World world)
    : scene_(std::move(scene)), world_(std::move(world)) {
    for (const SceneAction& action : scene_.actions) {
        const bool switches = action.type == SceneAction::Type::switch_backend;
        if ((action.acts_on_body() && action.body >= scene_.bodies.size()) ||
            std::isnan(action.at)) {
            throw Error("an action needs a time, and the index of one of the scene's bodies");
        }
        if (action.acts_on_joint() && action.joint >= scene_.joints.size())
            throw Error("an action needs the index of one of the scene's joints");
        try {
            if (switches) static_cast<void>(world_.find_backend(action.backend));
        } catch (const Error& error) {
            fail_at(action.origin, error);
        }
    }
    std::stable_sort(scene_.actions.begin(), scene_.actions.end(),
                     [](const SceneAction& a, const SceneAction& b) { return a.at < b.at; });

    for (const SceneBody& body : scene_.bodies) {
        try {
            ids_.push_back(world_.create(body.def));
        } catch (const Error& error) {
            fail_at(body.origin, error);
        }
        index_by_id_[ids_.back()] = ids_.size() - 1;
    }
    create_joints();
}

void ScenePlayer::create_joints() {
    for (const SceneJoint& joint : scene_.joints) {
        try {
            if (std::max(joint.body, joint.base.value_or(0)) >= ids_.size()) {
                throw Error("a joint needs the indices of the scene's bodies");
            }
            JointDef def = joint.def;
            def.body = ids_[joint.body];
            def.base = joint.base ? ids_[*joint.base] : BodyId{};
            joint_ids_.push_back(world_.create_joint(def));
        } catch (const Error& error) {
            fail_at(joint.origin, error);
        }
    }
}

void ScenePlayer::step() {
    while (next_action_ < scene_.actions.size() &&
           steps_in(scene_.actions[next_action_].at, world_.config()) <= world_.step_count()) {
        const SceneAction& action = scene_.actions[next_action_++];
        try {
            apply(action);
        } catch (const Error& error) {
            fail_at(action.origin, error);
        }
    }
    world_.step();
}

BodyId ScenePlayer::body_id(std::string_view name) const {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        if (scene_.bodies[i].name == name) return ids_[i];
    }
    const files::Names names = files::names_of(scene_.bodies);
    throw Error("no body is named '" + std::string(name) + "'; " +
                (names.empty() ? "the scene has none" : detail::suggestion(name, names)));
}

const SceneBody& ScenePlayer::body_of(BodyId id) const {
    const auto entry = index_by_id_.find(id);
    if (entry == index_by_id_.end()) throw Error("that body is not one of the scene's");
    return scene_.bodies[entry->second];
}

JointId ScenePlayer::joint_id(std::string_view name) const {
    files::Names names;
    for (std::size_t i = 0; i < joint_ids_.size(); ++i) {
        if (scene_.joints[i].name.empty()) continue;
        if (scene_.joints[i].name == name) return joint_ids_[i];
        names.push_back(scene_.joints[i].name);
    }
    throw Error("no joint is named '" + std::string(name) + "'; " +
                (names.empty() ? "none has a name" : detail::suggestion(name, names)));
}

void ScenePlayer::apply(const SceneAction& action) {
    const BodyId target = action.body < ids_.size() ? ids_[action.body] : BodyId{};
    const JointId joint = action.acts_on_joint() ? joint_ids_[action.joint] : JointId{};
    switch (action.type) {
        case SceneAction::Type::destroy:
            world_.destroy(target);
            break;
        case SceneAction::Type::disable:
            world_.set_enabled(target, false);
            break;
        case SceneAction::Type::enable:
            world_.set_enabled(target, true);
            break;
        case SceneAction::Type::teleport:
            world_.teleport(target, action.to);
            break;
        case SceneAction::Type::velocity:
            world_.set_velocity(target, action.to);
            break;
        case SceneAction::Type::drag:
            if (!world_.held(target)) world_.grab(target, world_.position(target));
            world_.drag(target, action.to);
            break;
        case SceneAction::Type::release:
            world_.release(target);
            break;
        case SceneAction::Type::switch_backend:
            world_.switch_backend(action.backend);
            break;
        // A joint may have broken by then, which no script can foresee.
        case SceneAction::Type::length:
            if (world_.contains_joint(joint)) world_.set_length(joint, action.length);
            break;
        case SceneAction::Type::motor:
            if (world_.contains_joint(joint)) world_.set_motor(joint, action.motor);
            break;
    }
}

}  // namespace thud
