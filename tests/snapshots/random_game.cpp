#include "snapshots/random_game.hpp"

#include <random>
#include <sstream>

#include "support/support.hpp"

namespace thud::test {
namespace {

/// Uses only the generator's own numbers, which are the same in every standard library.
class Dice {
public:
    Dice(std::uint32_t seed, std::uint64_t salt)
        : generator_(seed * 1'000'003U + static_cast<std::uint32_t>(salt)) {}

    int below(std::size_t limit) { return static_cast<int>(generator_() % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    float between(float min, float max) {
        return min + (max - min) * static_cast<float>(below(1000)) / 1000;
    }
    Vec2 around(float reach) { return {between(-reach, reach), between(-reach, reach)}; }
    Vec2 place() { return {between(-250, 250), between(200, 380)}; }

private:
    std::mt19937 generator_;
};

constexpr int shape_kinds = 12;
constexpr int ground_columns = 96;

PixelMask notched_mask() {
    constexpr int side = 20;
    std::vector<std::uint8_t> pixels(std::size_t{4} * side * side, 255);
    for (int y = 0; y < 8; ++y) {
        for (int x = 6; x < 12; ++x) pixels[4 * (y * side + x) + 3] = 0;
    }
    return PixelMask::from_rgba(pixels, side, side);
}

Shape shape_of_kind(int kind) {
    static const PixelMask mask = notched_mask();
    static const Shape wedge = Shape::polygon({{-12, 8}, {0, -10}, {12, 8}});
    static const std::array<Shape, shape_kinds> shapes{
        Shape::box({24, 20}).rotated(degrees(10)),
        Shape::circle(9).moved({2, 0}),
        Shape::capsule({-8, 0}, {8, 3}, 5),
        wedge,
        Shape::polygon({{-12, -12}, {-4, -12}, {-4, 4}, {12, 4}, {12, 12}, {-12, 12}}),
        Shape::compound({wedge, Shape::circle(6).moved({0, -12})}),
        Shape::chain({{-15, -5}, {0, 5}, {15, -5}}),
        mask,
        mask.shape().scaled({-1.5F, 1}),
        mask.outline().anchored({0, 0}),
        TileGrid::from_rows({"#.", "##"}, {10, 10}).shape().anchored({0.5F, 0.5F}),
        Shape{}};
    return shapes.at(kind);
}

Tile random_tile(Dice& dice) {
    if (dice.one_in(3)) return Tile::shaped(Shape::polygon({{0, 16}, {16, -2}, {16, 16}}));
    return dice.one_in(2) ? Tile::solid() : Tile::empty();
}

BodyDef random_body(Dice& dice) {
    const Motion motion = dice.one_in(5) ? static_cast<Motion>(dice.below(3)) : Motion::dynamic;
    return {
        .motion = motion,
        .shape = shape_of_kind(dice.below(shape_kinds)),
        .position = dice.place(),
        .angle = degrees(dice.between(-180, 180)),
        .velocity = motion == Motion::dynamic ? dice.around(dice.one_in(4) ? 2500 : 50) : Vec2{},
        .restitution = dice.one_in(4) ? 0.5F : 0,
        .sensor = dice.one_in(10),
        .seamless = dice.one_in(2),
        .user = UserData::from_id(dice.below(1000))};
}

JointDef random_joint(Dice& dice, const World& world, BodyId body, BodyId base) {
    JointDef def{.kind = static_cast<JointKind>(dice.below(7)), .body = body, .base = base};
    if (has_length(def.kind)) def.base_anchor = world.position(body) + Vec2{5, -30};
    if (def.kind == JointKind::hinge) def.angle_limits = AngleLimits{degrees(-30), degrees(70)};
    if (def.kind == JointKind::slider) def.travel_limits = TravelLimits{-20, 30};
    if (dice.one_in(2)) def.break_force = 2e6F;
    def.collide = dice.one_in(3);
    return def;
}

void edit_motion(World& world, Dice& dice, BodyId body) {
    const Vec2 near = world.position(body) + dice.around(10);
    // clang-format off
    switch (dice.below(14)) {
        case 0: return world.teleport(body, dice.place());
        case 1: return world.teleport(body, near, degrees(33.3));
        case 2: return world.move_to(body, near);
        case 3: return world.move_to(body, near, degrees(5));
        case 4: return world.set_velocity(body, dice.around(100));
        case 5: return world.set_spin(body, degrees(100));
        case 6: return world.apply_impulse(body, dice.around(5e4F));
        case 7: return world.apply_impulse(body, dice.around(5e4F), near);
        case 8: return world.apply_force(body, dice.around(1e6F));
        case 9: return world.apply_force(body, dice.around(1e6F), near);
        case 10: return world.apply_torque(body, 1e6F);
        case 11: return world.wake(body);
        case 12: return world.drop_through(body);
        default: return world.grab(body, near, static_cast<DragMode>(dice.below(2)));
    }
    // clang-format on
}

void edit_property(World& world, Dice& dice, BodyId body) {
    // clang-format off
    switch (dice.below(14)) {
        case 0: return world.set_motion(body, static_cast<Motion>(dice.below(3)));
        case 1: return world.set_shape(body, shape_of_kind(dice.below(shape_kinds)));
        case 2: return world.set_density(body, dice.between(0.5F, 3));
        case 3: return world.set_friction(body, dice.between(0, 1));
        case 4: return world.set_restitution(body, dice.between(0, 0.8F));
        case 5: return world.set_linear_damping(body, dice.between(0, 2));
        case 6: return world.set_angular_damping(body, dice.between(0, 2));
        case 7: return world.set_gravity_scale(body, dice.between(0, 2));
        case 8: return world.set_fixed_rotation(body, dice.one_in(2));
        case 9: return world.set_sensor(body, dice.one_in(2));
        case 10: return world.set_one_way(body, dice.one_in(2));
        case 11: return world.set_enabled(body, dice.one_in(2));
        case 12: return world.set_filter(body, {.category = 2, .mask = dice.one_in(2) ? 1U : 3U});
        default: return world.set_user(body, UserData::from_id(7));
    }
    // clang-format on
}

void edit_joint(World& world, Dice& dice) {
    const std::vector<JointId> joints = world.joints();
    if (joints.empty()) return;
    const JointId joint = joints[dice.below(joints.size())];
    if (dice.one_in(2)) return world.set_motor(joint, Motor::turning(degrees(90), 1e7F));
    world.destroy_joint(joint);
}

// The first three bodies are the ground, the walker and the tray, which stay.
void edit_once(World& world, Dice& dice) {
    const std::vector<BodyId> bodies = world.bodies();
    const BodyId body = bodies[3 + dice.below(bodies.size() - 3)];
    const BodyId other = bodies[1 + dice.below(bodies.size() - 1)];
    const int roll = dice.below(40);
    if (roll < 14) return edit_motion(world, dice, body);
    if (roll < 26) return edit_property(world, dice, body);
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
    for (const JointBreak& broken : world.broken_joints()) out << broken.joint.index << " broke\n";
    return out.str();
}

}  // namespace thud::test
