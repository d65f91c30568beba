#include "snapshots/random_game.hpp"

#include <sstream>

#include "support/invariants.hpp"
#include "support/random_edits.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

constexpr int ground_columns = 96;

void edit_joint(World& world, Dice& dice) {
    const std::vector<JointId> joints = world.joints();
    if (joints.empty()) return;
    const JointId joint = joints[dice.below(joints.size())];
    if (dice.one_in(2)) return edit_any_joint(world, dice);
    if (dice.one_in(2)) return world.set_motor(joint, Motor::turning(degrees(90), 1e7F));
    world.destroy_joint(joint);
}

// The first three bodies are the ground, the walker and the tray, which stay.
void edit_once(World& world, Dice& dice) {
    const std::vector<BodyId> bodies = world.bodies();
    const BodyId body = bodies[3 + dice.below(bodies.size() - 3)];
    const BodyId other = bodies[1 + dice.below(bodies.size() - 1)];
    const int roll = dice.below(40);
    if (roll < 1) return explode_near(world, dice, body);
    if (roll < 26) return edit_body(world, dice, body);
    if (roll < 29) return static_cast<void>(world.create(random_body(dice)));
    if (roll < 31) return static_cast<void>(world.destroy(body));
    if (roll < 33) return edit_joint(world, dice);
    if (roll < 34) return world.set_ignored(body, other, !dice.one_in(4));
    if (roll < 35) return world.set_gravity({dice.between(-30, 30), 980});
    if (roll < 37) {
        const BodyId base = dice.one_in(2) ? other : BodyId{};
        return static_cast<void>(world.create_joint(random_joint(dice, world, body, base)));
    }
    const Cell cell{32 + dice.below(32), dice.below(2)};
    world.set_tile(bodies[0], cell, random_tile(dice));
}

// Many edits do not suit the body that they fall on, and a refusal is part of the game.
void try_edit(World& world, Dice& dice) {
    try {
        edit_once(world, dice);
    } catch (const Error&) {
        return;
    }
}

}  // namespace

void build_level(World& world, std::uint32_t seed) {
    Dice dice{seed, 0};
    const std::string row(ground_columns, '#');
    world.create({.motion = Motion::fixed,
                  .shape = TileGrid::from_rows({row, row, row, row}, {16, 16}),
                  .position = {-8 * ground_columns, floor_top}});
    world.create(
        {.motion = Motion::kinematic, .shape = Shape::box({14, 28}), .position = {-50, 300}});
    // It has more contacts than the native solver has colours.
    world.create({.shape = Shape::box({330, 10}), .position = {480, floor_top - 5}});
    for (int i = 0; i < 36; ++i) {
        world.create(
            {.shape = Shape::box({8, 8}), .position = {320 + 9.0F * static_cast<float>(i), 386}});
    }
    world.create({.motion = Motion::kinematic,
                  .shape = Shape::chain({{-100, 0}, {0, 0}, {100, 0}}),
                  .position = {0, 330},
                  .velocity = {5, -3},
                  .one_way = true});
    add_tower(world, 3, {-500, floor_top});
    for (int kind = 0; kind < 2 * shape_kinds; ++kind) {
        BodyDef def = random_body(dice);
        def.shape = shape_of_kind(kind % shape_kinds);
        world.create(def);
    }
}

void add_game_handlers(World& world) {
    world.on_step([&world] {
        Dice dice{1, world.step_count()};
        if (dice.one_in(3)) try_edit(world, dice);
    });
    world.on_contact([&world](const ContactEvent& event) {
        Dice dice{event.a.index, event.step + event.b.index};
        if (dice.one_in(30)) try_edit(world, dice);
    });
}

void edit_at_random(World& world, std::uint32_t seed, int frame) {
    Dice dice{seed, 2U * frame + 1};
    for (int left = dice.below(3); left > 0; --left) try_edit(world, dice);
    if (dice.one_in(20)) world.detect();
    for (const BodyId body : world.bodies()) {
        if (!world.held(body)) continue;
        world.drag(body, world.position(body) + dice.around(15));
        if (dice.one_in(10)) world.release(body, static_cast<Release>(dice.below(2)));
    }
    move_and_slide(world, world.bodies()[1], {dice.between(-2, 4), 3}, {.platformer = true});
}

void advance_at_random(World& world, std::uint32_t seed, int frame) {
    if (frame % 16 == 0) check_invariants(world);
    Dice dice{seed, 2U * frame + 2};
    if (dice.one_in(8)) return world.step();
    world.advance(dice.between(0.002F, 0.04F));
}

std::string outcome_of(const World& world) {
    std::ostringstream out;
    out << std::hexfloat << world.state_hash() << '\n';
    Vec2 drawn;
    for (const BodyId body : world.bodies()) drawn += world.drawn_pose(body).position;
    out << drawn.x << ' ' << drawn.y << '\n';
    for (const ContactEvent& event : world.events()) {
        out << event.began() << ' ' << event.step << ' ' << event.a.index << '.'
            << event.a.generation << ' ' << event.b.index << '.' << event.b.generation << ' '
            << event.user_a.id().value_or(0) << ' ' << event.category_b << ' ' << event.point.x
            << ' ' << event.normal.y << ' ' << event.approach_speed << '\n';
    }
    for (const PartEvent& event : world.part_events()) {
        out << event.began() << ' ' << event.a.index << event.part_a << ' ' << event.b.index
            << event.part_b << '\n';
    }
    for (const BodyBreak& broken : world.broken_bodies())
        out << broken.body.index << ' ' << broken.impulse << '\n';
    for (const JointBreak& broken : world.broken_joints()) out << broken.joint.index << " broke\n";
    return out.str();
}

}  // namespace thud::test
