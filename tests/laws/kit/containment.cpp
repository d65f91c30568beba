// Nothing leaves a closed room or changes sides of a solid body, and sensors see what they swing
// through.

#include <algorithm>

#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {
namespace {

/// The actors of a corridor come in the order of falling x.
Verdict check_order(const Stage& stage, int step) {
    for (std::size_t i = 1; i < stage.loose.size(); ++i) {
        if (stage.center(stage.loose[i]).x > stage.center(stage.loose[i - 1]).x) {
            return violation(step, stage.loose[i], "has passed the body in front of it");
        }
    }
    return {};
}

/// Watches the centres of bodies from an arm that lies along its own x axis.
class PaddleWatch {
public:
    PaddleWatch(const Trial& trial, std::size_t paddle)
        : paddle_(paddle),
          reach_(trial.actors[paddle].figure.shape.bounds().max.x),
          seconds_(trial.step_seconds()),
          before_(trial.actors.size()) {}

    Verdict check(const Stage& stage, int step) {
        const Pose frame = stage.world.pose(stage.ids[paddle_]);
        for (const std::size_t actor : stage.loose) {
            const Vec2 now = to_local(frame, stage.center(actor));
            const Vec2 before = std::exchange(before_[actor], now);
            // Nearer an end, a body may have gone round it within the step.
            const bool alongside = std::min(now.x, before.x) > 0.2F * reach_ &&
                                   std::max(now.x, before.x) < 0.85F * reach_;
            // So may one that is fast enough to reach a wall and come back.
            const float stride = length(stage.world.velocity(stage.ids[actor])) * seconds_;
            if (actor != paddle_ && alongside && stride < 1.5F * reach_ && now.y * before.y < 0) {
                return violation(step, actor, "has changed sides of the arm");
            }
        }
        return {};
    }

private:
    std::size_t paddle_;
    float reach_;
    float seconds_;
    std::vector<Vec2> before_;
};

Verdict check_swing(const Trial& trial) {
    Stage stage{trial};
    std::vector<bool> seen(trial.actors.size());
    for (int step = 1; step <= trial.steps; ++step) {
        stage.world.step();
        for (const ContactEvent& event : stage.world.events()) {
            if (event.began() && event.a == stage.ids[0]) seen[event.b.index] = true;
        }
    }
    for (std::size_t actor = 1; actor < seen.size(); ++actor) {
        if (!seen[actor]) return violation(trial.steps, actor, "was swung through with no event");
    }
    return {};
}

}  // namespace

Verdict check_containment(const Trial& trial) {
    if (trial.family == "sensor") return check_swing(trial);
    Stage stage{trial};
    std::optional<PaddleWatch> watch;
    for (std::size_t actor = 0; actor < trial.actors.size(); ++actor) {
        if (trial.actors[actor].role == Role::paddle) watch.emplace(trial, actor);
    }
    for (int step = 0; step <= trial.steps; ++step) {
        if (step > 0) stage.world.step();
        Verdict verdict = check_room(trial, stage, step);
        if (!verdict && watch) verdict = watch->check(stage, step);
        if (!verdict && trial.family == "corridor") verdict = check_order(stage, step);
        if (verdict) return verdict;
    }
    return {};
}

}  // namespace thud::laws
