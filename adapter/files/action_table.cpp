#include <algorithm>
#include <array>

#include "body_names.hpp"
#include "scene_tables.hpp"

namespace thud::files {
namespace {

using Type = SceneAction::Type;

struct Verb {
    std::string_view name;
    Type type{};
    /// The field whose rules `to` must follow; null if the action takes no `to`.
    Vec2 BodyDef::*target = nullptr;
};

constexpr auto verbs = std::to_array<Verb>({
    {"destroy", Type::destroy},
    {"disable", Type::disable},
    {"enable", Type::enable},
    {"teleport", Type::teleport, &BodyDef::position},
    {"velocity", Type::velocity, &BodyDef::velocity},
    {"drag", Type::drag, &BodyDef::position},
    {"release", Type::release},
    {"switch", Type::switch_backend},
    {"length", Type::length},
    {"motor", Type::motor},
});

class ActionReader {
public:
    explicit ActionReader(const Scene& scene)
        : bodies_(&scene.bodies), joints_(&scene.joints), names_(scene.bodies) {
        for (std::size_t i = 0; i < scene.joints.size(); ++i) {
            if (!scene.joints[i].name.empty()) joint_by_name_[scene.joints[i].name] = i;
        }
    }

    [[nodiscard]] SceneAction read(const Value& table) const {
        table.allow_only(Names{"at", "do", "body", "to", "backend", "joint", "motor"},
                         "[[action]]");
        const Value name = table.require("do", "an action");
        const Verb& verb = verbs.at(name.choice(names_of(verbs)));
        const std::string owner = "the action '" + std::string(verb.name) + "'";
        if (verb.type == Type::switch_backend) {
            table.allow_only(Names{"at", "do", "backend"}, owner);
            return {.at = read_time(table.require("at", owner)),
                    .type = verb.type,
                    .backend = folded(table.require("backend", owner).text()),
                    .origin = table.origin()};
        }

        if (verb.type == Type::length || verb.type == Type::motor)
            return read_joint_action(table, verb.type, owner);

        Names keys{"at", "do", "body"};
        if (verb.target != nullptr) keys.emplace_back("to");
        table.allow_only(keys, owner);

        SceneAction action{.at = read_time(table.require("at", owner)),
                           .type = verb.type,
                           .body = names_.index_of(table.require("body", owner)),
                           .origin = table.origin()};
        if (verb.target != nullptr) {
            const Value to = table.require("to", owner);
            action.to = to.vec2();
            BodyDef changed = (*bodies_)[action.body].def;
            if (action.type == Type::velocity && changed.motion == Motion::fixed) {
                name.fail("a static body cannot be given a velocity; make it kinematic");
            }
            if (action.type == Type::drag && changed.motion == Motion::fixed) {
                name.fail("a static body cannot be dragged; make it dynamic or kinematic");
            }
            changed.*verb.target = action.to;
            to.blame([&] { validate(changed); });
        }
        return action;
    }

private:
    [[nodiscard]] std::size_t joint_named(const Value& name) const {
        const auto entry = joint_by_name_.find(name.text());
        if (entry != joint_by_name_.end()) return entry->second;
        Names known = names_of(*joints_);
        std::erase(known, std::string());
        name.fail("no joint is named '" + name.text() + "'; " +
                  (known.empty() ? "none has a name" : detail::suggestion(name.text(), known)));
    }

    [[nodiscard]] SceneAction read_joint_action(const Value& table, Type type,
                                                const std::string& owner) const {
        const char* const key = type == Type::length ? "to" : "motor";
        table.allow_only(Names{"at", "do", "joint", key}, owner);
        SceneAction action{.at = read_time(table.require("at", owner)),
                           .type = type,
                           .origin = table.origin(),
                           .joint = joint_named(table.require("joint", owner))};
        JointDef changed = (*joints_)[action.joint].def;
        const Value value = table.require(key, owner);
        if (type == Type::length) {
            changed.length = action.length = value.real();
        } else {
            changed.motor = action.motor = read_motor(value, changed.kind);
        }
        value.blame([&] { validate(changed); });
        return action;
    }

    static double read_time(const Value& value) {
        const double seconds = value.number();
        if (seconds < 0 || seconds > 1e6) value.expected("from 0 to 1000000 seconds");
        return seconds;
    }

    const std::vector<SceneBody>* bodies_;
    const std::vector<SceneJoint>* joints_;
    BodyNames names_;
    std::unordered_map<std::string_view, std::size_t> joint_by_name_;
};

/// Finding this now spares the user a run that fails half way. Destroying twice is harmless.
void refuse_use_after_destroy(const std::vector<SceneAction>& actions,
                              const std::vector<SceneBody>& bodies) {
    std::vector<const SceneAction*> destroyed_by(bodies.size());
    for (const SceneAction& action : actions) {
        if (!action.acts_on_body()) continue;
        if (action.type == Type::destroy) {
            destroyed_by[action.body] = &action;
        } else if (const SceneAction* const earlier = destroyed_by[action.body]) {
            throw Error(action.origin + ": the body '" + bodies[action.body].name +
                        "' has been destroyed by then, at " + earlier->origin);
        }
    }
}

}  // namespace

std::vector<SceneAction> read_actions(const Value& array, const Scene& scene) {
    const ActionReader reader(scene);
    std::vector<SceneAction> actions;
    for (const Value& table : array.tables()) actions.push_back(reader.read(table));
    std::stable_sort(actions.begin(), actions.end(),
                     [](const SceneAction& a, const SceneAction& b) { return a.at < b.at; });
    refuse_use_after_destroy(actions, scene.bodies);
    return actions;
}

}  // namespace thud::files
