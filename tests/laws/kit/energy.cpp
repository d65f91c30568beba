// Momentum is kept, energy does not rise, and elastic bodies keep theirs.

#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {
namespace {

/// Touching balls in a row or a triangle, and one that is thrown at them.
void add_cluster(Trial& trial, Dice& dice, const BodyDef& material, float speed) {
    const float pitch = trial.size * dice.among({1.0F, 1.002F, 1.03F});
    const bool triangle = dice.one_in(2);
    BodyDef def = material;
    for (int row = 0; row < 3; ++row) {
        const int across = triangle ? row : 0;
        for (int i = 0; i <= across; ++i) {
            def.position = Vec2{static_cast<float>(row) * (triangle ? 0.8661F : 1),
                                static_cast<float>(2 * i - across) / 2} *
                           pitch;
            trial.add(circle(trial.size / 2), def);
        }
    }
    def.position = Vec2{-3, dice.between(-0.3F, 0.3F)} * trial.size;
    def.velocity = {speed, 0};
    trial.add(circle(trial.size / 2), def, Role::subject);
}

/// Links that are hinged end to end from a point in the room, and perhaps to another, with a loose
/// body of any weight above them. The chain goes slack and taut, and its load changes all the time.
void add_chain(Trial& trial, Dice& dice, Vec2 half) {
    const int links = dice.whole(3, 20);
    const float pitch = std::min(half.x, 1.5F * half.y) / static_cast<float>(links);
    const bool bridge = dice.one_in(2);
    Vec2 end{bridge ? -half.x / 2 : -half.x / 4, -half.y * 0.6F};
    const Vec2 start = end;
    std::optional<std::size_t> last;
    for (int link = 0; link < links; ++link) {
        const Angle tilt = radians(0.5 - link / (links - 1.0));
        const Vec2 along = rotate(tilt.rotation(), {pitch, 0});
        const float density = link == links - 1 && !bridge ? dice.scale(1, 100) : 1;
        const std::size_t plank =
            trial.add(box({pitch, pitch / 4}),
                      {.position = end + along / 2, .angle = tilt, .density = density});
        trial.links.push_back({{.anchor = end}, plank, std::exchange(last, plank)});
        end += along;
    }
    if (bridge) trial.links.push_back({{.anchor = end}, last.value_or(0)});
    const Vec2 above = lerp(start, end, dice.between(0.3F, 0.7F)) - Vec2{0, 0.6F * trial.size};
    BodyDef load = any_material(dice, above);
    load.density *= dice.scale(1, 30);
    trial.add(any_convex(dice, trial.size), load);
}

struct Totals {
    Vec2 momentum{};
    /// The sum of the sizes of the bodies' momenta.
    double motion = 0;
    /// Heights count from the floor.
    double energy = 0;
};

Totals totals_of(const Trial& trial, const Stage& stage) {
    Totals totals{.energy = stage.kinetic_energy()};
    const float floor = trial.room.empty() ? 0 : trial.room.back().y;
    for (const std::size_t actor : stage.loose) {
        const float mass = stage.world.mass(stage.ids[actor]);
        const Vec2 momentum = stage.world.velocity(stage.ids[actor]) * mass;
        totals.momentum += momentum;
        totals.motion += length(momentum);
        totals.energy += double{mass} * stage.world.gravity().y * (floor - stage.center(actor).y);
    }
    return totals;
}

}  // namespace

Trial energy_trial(Dice& dice) {
    const std::string family = dice.among({"free", "free", "lossy", "lossy", "chain", "elastic"});
    const bool elastic = family == "elastic";
    Trial trial = blank_trial(dice, family, elastic ? 60 : 1.5F);
    const Vec2 half = Vec2{dice.between(4, 10), dice.between(4, 8)} * trial.size;
    const BodyDef bouncy{.friction = 0, .restitution = 1};
    if (family == "free") {
        trial.config.gravity = Vec2{};
        // A body that falls asleep loses the little speed that it had.
        trial.config.sleep = false;
    } else {
        add_room(trial, dice, half, elastic ? bouncy : BodyDef{});
    }
    // An impact slower than a meter a second does not bounce, and so loses energy by design.
    const float speed = dice.scale(15, 100) * trial.size;
    if (elastic) {
        trial.config.pixels_per_meter = std::max(1.0F, trial.size / 20);
        trial.config.gravity = Vec2{0, dice.among({0.0F, 20.0F}) * trial.size};
    }
    if (family == "chain") {
        add_chain(trial, dice, half);
        return trial;
    }
    if (dice.one_in(3)) {
        add_cluster(trial, dice, elastic ? bouncy : any_material(dice, {}), speed);
        return trial;
    }
    const std::size_t first = trial.actors.size();
    for (const Vec2 spot : free_spots(trial, dice, half, dice.whole(1, 5))) {
        BodyDef def = any_material(dice, spot);
        if (elastic) def.friction = 0;
        if (elastic) def.restitution = 1;
        def.velocity = (family == "free" ? normalized(-spot) : dice.direction()) * speed;
        const std::size_t actor = trial.add(any_solid(dice, trial.size), def);
        if (!elastic && actor > first && dice.one_in(3)) {
            add_any_joint(trial, dice, actor, actor - 1);
        }
    }
    return trial;
}

// Springs start at rest, so what they store later only lowers the energy that is counted.
Verdict check_energy(const Trial& trial) {
    Stage stage{trial};
    const Totals start = totals_of(trial, stage);
    const bool elastic = trial.family == "elastic";
    for (int step = 1; step <= trial.steps && start.energy > 0; ++step) {
        stage.world.step();
        const Totals now = totals_of(trial, stage);
        const auto share = static_cast<float>(now.energy / start.energy);
        if (elastic ? std::abs(share - 1) > 0.03F : share > 1.01F) {
            return Violation{step, "the energy is " + text_of(share) + " of what it was"};
        }
        if (trial.room.empty() && length(now.momentum - start.momentum) > 1e-3 * start.motion) {
            return Violation{step, "the momentum went from " + text_of(start.momentum) + " to " +
                                       text_of(now.momentum)};
        }
    }
    return {};
}

}  // namespace thud::laws
