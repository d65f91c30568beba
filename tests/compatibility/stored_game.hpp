#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include <thud/thud.hpp>

// The game that release 1.0 played to write the files in stored/. Between them they hold every
// shape, joint and edit that it had. Neither the files nor this game may change.
namespace thud::test {

inline std::vector<Shape> shapes_of_release_1() {
    std::vector<std::uint8_t> pixels(std::size_t{4} * 20 * 20, 255);
    for (std::size_t pixel = 0; pixel < 160; ++pixel)
        pixels[4 * pixel + 3] = pixel % 20 < 8 ? 0 : 255;
    const PixelMask mask = PixelMask::from_rgba(pixels, 20, 20);
    const Shape wedge = Shape::polygon({{-12, 8}, {0, -10}, {12, 8}});
    TileGrid grid = TileGrid::from_rows({"#.", "##"}, {10, 10});
    grid.set({1, 0}, Tile::shaped(Shape::polygon({{0, 0}, {10, 10}, {0, 10}})));
    return {Shape{},
            Shape::point(),
            Shape::segment({-9, 0}, {9, 2}),
            Shape::circle(9).moved({2, 0}),
            Shape::capsule({-8, 0}, {8, 3}, 5),
            Shape::box({24, 20}).rotated(degrees(10)),
            wedge,
            wedge,
            Shape::circle(8).scaled({1.5F, 1}),
            Shape::polygon({{-12, -12}, {-4, -12}, {-4, 4}, {12, 4}, {12, 12}, {-12, 12}}),
            Shape::polygon_with_holes(
                {{{-15, -15}, {15, -15}, {15, 15}, {-15, 15}}, {{-9, -9}, {9, -9}, {0, 9}}}),
            Shape::chain({{-15, -5}, {0, 5}, {15, -5}}),
            Shape::chain({{-12, -9}, {12, -9}, {0, 12}}, true),
            Shape::compound({wedge, Shape::circle(6).moved({0, -12})}),
            mask,
            mask.shape().scaled({-1.5F, 1}),
            mask.outline(),
            grid};
}

class StoredGame {
public:
    explicit StoredGame(World& world) : world_(world) {}

    /// It ends between an edit and a step, so that a snapshot holds what waits for one.
    void play() {
        build();
        const Snapshot start = world_.snapshot();
        world_.destroy(crates_[0]);
        world_.restore(start);
        join();
        run(30);
        set_fields();
        push();
        run(10);
        world_.detect();
        world_.drop_through(rider_);
        world_.grab(crates_[5], {500, 380}, DragMode::block);
        world_.release(crates_[5], Release::dropped);
        world_.grab(crates_[6], {600, 380});
        world_.drag(crates_[6], {600, 300});
        run(2);
        world_.destroy(crates_[7]);
        world_.apply_force(crates_[0], {5e4F, 0});
        world_.move_to(paddle_, {-400, 10}, degrees(20));
        world_.set_tile(ground_, {3, 1}, Tile::empty());
    }

private:
    void build() {
        const std::string row(160, '#');
        ground_ = world_.create({.motion = Motion::fixed,
                                 .shape = TileGrid::from_rows({row, row}, {16, 16}),
                                 .position = {-600, 400},
                                 .seamless = true});
        float x = -500;
        for (const Shape& shape : shapes_of_release_1()) {
            world_.create({.motion = Motion::fixed,
                           .shape = shape,
                           .position = {x, -200},
                           .angle = degrees(x)});
            x += 50;
        }
        for (std::uint64_t i = 0; i < 8; ++i) {
            crates_.push_back(world_.create({.shape = Shape::box({32, 32}),
                                             .position = {100 * static_cast<float>(i), 384},
                                             .user = UserData::from_id(i << 40U)}));
        }
        world_.create({.motion = Motion::fixed,
                       .shape = Shape::box({80, 8}),
                       .position = {-200, 300},
                       .one_way = true});
        rider_ = world_.create({.shape = Shape::box({16, 16}), .position = {-200, 288}});
        paddle_ = world_.create(
            {.motion = Motion::kinematic, .shape = Shape::box({40, 8}), .position = {-400, 0}});
        walker_ = world_.create(
            {.motion = Motion::kinematic, .shape = Shape::box({14, 28}), .position = {-400, 200}});
        loose_ = world_.create({.shape = Shape::circle(8),
                                .position = {900, 0},
                                .velocity = {3, -4},
                                .spin = degrees(5)});
    }

    void join() {
        float x = 1000;
        const auto ball = [&] {
            x += 100;
            return world_.create({.shape = Shape::circle(8), .position = {x, 100}});
        };
        const auto add = [&](JointKind kind, JointDef def) {
            def.kind = kind;
            def.body = ball();
            if (has_length(kind)) def.base_anchor = Vec2{x + 10, 50};
            return world_.create_joint(def);
        };
        add(JointKind::rod, {.break_force = 1e12F, .user = UserData::from_id(5)});
        add(JointKind::rope, {.length = 70});
        add(JointKind::spring, {.frequency = 3, .damping_ratio = 0.25F});
        hinge_ = add(JointKind::hinge, {.angle = degrees(5),
                                        .angle_limits = {degrees(-30), degrees(70)},
                                        .break_torque = 1e12F});
        add(JointKind::slider,
            {.axis = {1, 1}, .travel_limits = {-20, 30}, .motor = Motor::sliding(5, 1e6F)});
        add(JointKind::weld, {.base = ground_, .collide = true});
        add(JointKind::wheel,
            {.travel_limits = {-5, 5}, .motor = Motor::turning(degrees(90), 1e7F)});
        world_.destroy_joint(add(JointKind::weld, {}));
    }

    void set_fields() {
        world_.set_shape(loose_, Shape::capsule({-4, 0}, {4, 0}, 6));
        world_.set_density(loose_, 2);
        world_.set_friction(loose_, 0.25F);
        world_.set_restitution(loose_, 0.5F);
        world_.set_linear_damping(loose_, 0.75F);
        world_.set_angular_damping(loose_, 1.5F);
        world_.set_gravity_scale(loose_, -0.5F);
        world_.set_filter(loose_, {.group = -3, .category = 4, .mask = 6});
        world_.set_user(loose_, UserData::from_id(77));
        world_.set_fixed_rotation(crates_[1], true);
        world_.set_motion(crates_[2], Motion::kinematic);
        world_.set_sensor(crates_[2], true);
        world_.set_enabled(crates_[3], false);
        world_.set_one_way(paddle_, true);
        world_.set_ignored(crates_[0], crates_[1]);
        world_.set_tile(ground_, {0, 0},
                        Tile::shaped(Shape::polygon({{0, 16}, {16, 0}, {16, 16}})));
        world_.set_motor(hinge_, Motor::turning(degrees(40), 1e6F));
        world_.set_gravity({0, 900});
    }

    void push() {
        world_.teleport(loose_, {900, -50});
        world_.teleport(crates_[3], {300, 100}, degrees(30));
        world_.move_to(paddle_, {-390, 0});
        world_.set_velocity(loose_, {10, 0});
        world_.set_spin(loose_, degrees(45));
        world_.apply_impulse(loose_, {100, 0});
        world_.apply_impulse(loose_, {0, 100}, {905, -50});
        world_.apply_force(loose_, {1000, 0});
        world_.apply_force(loose_, {0, 1000}, {895, -50});
        world_.apply_torque(loose_, 500);
        world_.wake(crates_[4]);
    }

    void run(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            move_and_slide(world_, walker_, {1, 0});
            world_.advance(0.021);
        }
    }

    World& world_;
    BodyId ground_, rider_, paddle_, walker_, loose_;
    std::vector<BodyId> crates_;
    JointId hinge_;
};

/// All that release 1.0 could tell of a world's bodies, joints and contacts.
inline std::string describe_as_release_1(const World& world) {
    std::ostringstream out;
    const auto line = [&](const auto&... values) { ((out << values << ' '), ...) << '\n'; };
    line("step", world.step_count(), "gravity", world.gravity().x, world.gravity().y);
    for (const BodyId body : world.bodies()) {
        const BodyDef def = world.definition(body);
        const Bounds bounds = def.shape.bounds();
        const Vec2 drawn = world.drawn_pose(body).position;
        line("body", body.index, body.generation, static_cast<int>(def.motion),
             def.user.id().value_or(0));
        line(" shape", def.shape.area(), bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
        line(" at", def.position.x, def.position.y, def.angle.degrees(), "drawn", drawn.x, drawn.y,
             "bound for", world.destination(body).position.x);
        line(" moving", def.velocity.x, def.velocity.y, def.spin.degrees(), world.asleep(body),
             world.held(body));
        line(" made", def.density, def.friction, def.restitution, def.linear_damping,
             def.angular_damping, def.gravity_scale, def.fixed_rotation, def.sensor, def.one_way,
             def.seamless, def.enabled, def.filter.group, def.filter.category, def.filter.mask);
        for (const BodyId other : world.bodies()) {
            if (world.ignored(body, other)) line(" ignores", other.index);
        }
    }
    for (const JointId joint : world.joints()) {
        const JointDef def = world.joint_definition(joint);
        const AngleLimits angles = def.angle_limits.value_or(AngleLimits{});
        const TravelLimits travel = def.travel_limits.value_or(TravelLimits{});
        line("joint", joint.index, joint.generation, static_cast<int>(def.kind), def.body.index,
             def.base.generation, def.user.id().value_or(0));
        line(" at", def.anchor->x, def.anchor->y, def.base_anchor->x, def.base_anchor->y,
             def.axis.x, def.axis.y, def.angle.degrees());
        line(" made", def.length.value_or(0), def.frequency, def.damping_ratio,
             angles.min.degrees(), angles.max.degrees(), travel.min, travel.max,
             def.motor.spin.degrees(), def.motor.max_torque, def.motor.speed, def.motor.max_force,
             def.break_force, def.break_torque, def.collide);
    }
    for (const BodyContact& contact : world.contacts())
        line("contact", contact.a.index, contact.b.index);
    return out.str();
}

}  // namespace thud::test
