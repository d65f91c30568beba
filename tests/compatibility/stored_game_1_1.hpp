#pragma once

#include "compatibility/stored_game.hpp"

// The game that release 1.1 played to write its files in stored/: that of 1.0, and then every
// field, joint and edit that it added. Neither the files nor this game may change.
namespace thud::test {

inline Config config_of_release_1_1() {
    return {.measure_contacts = true, .hit_speed = 20, .bounce_speed = 30};
}

class StoredGame11 {
public:
    explicit StoredGame11(World& world) : world_(world) {}

    /// It ends between an edit and a step, so that a snapshot holds what waits for one.
    void play() {
        StoredGame{world_}.play();
        build();
        join();
        run(20);
        set_fields();
        run(10);
        world_.explode({.center = {3350, 380}, .radius = 90, .impulse = 2e4F});
        world_.apply_angular_impulse(ball_, 300);
        world_.apply_force_if_awake(ball_, {100, 0});
        world_.set_tile(floor_, {1, 0}, Tile::solid());
    }

private:
    void build() {
        floor_ = world_.create(
            {.motion = Motion::fixed,
             .shape = TileGrid::from_rows({std::string(60, '.'), std::string(60, '#')}, {16, 16}),
             .position = {3000, 384},
             .surface_speed = 15});
        const BodyPart foot{
            .name = "foot", .shape = Shape::box({10, 6}).moved({0, 16}), .sensor = true};
        const BodyPart hat{.name = "chapeau é",
                           .shape = Shape::circle(6).moved({0, -20}),
                           .density = 2,
                           .friction = 0.1F,
                           .restitution = 0.2F,
                           .surface_speed = 3,
                           .rolling_resistance = 0.04F,
                           .category = 2,
                           .mask = 7};
        hero_ = world_.create({.shape = Shape::box({20, 32}),
                               .position = {3100, 384},
                               .filter = {.team = 4},
                               .parts = {foot, hat}});
        ball_ = world_.create({.shape = Shape::circle(10),
                               .position = {3300, 370},
                               .rolling_resistance = 0.02F,
                               .break_impulse = 1e9F,
                               .mass = 200,
                               .center_of_mass = Vec2{1, 0},
                               .inertia = 9000,
                               .can_sleep = false});
        bumper_ = world_.create({.motion = Motion::fixed,
                                 .shape = Shape::circle(12),
                                 .position = {3500, 200},
                                 .bumper_speed = 250});
        pool_ = world_.create({.motion = Motion::fixed,
                               .shape = Shape::box({100, 100}),
                               .position = {3700, 350},
                               .sensor = true,
                               .field = ForceField{{5, 0}, 2, 1.5F, 10, 30}});
        float_ = world_.create({.shape = Shape::box({20, 20}), .position = {3700, 330}});
    }

    void join() {
        float x = 4200;
        const auto ball = [&] {
            x += 100;
            return world_.create({.shape = Shape::circle(8), .position = {x, 100}});
        };
        const BodyId driver = ball();
        hinge_ = world_.create_joint({.body = driver, .frequency = 1, .sprung = true});
        const BodyId follower = ball();
        world_.create_joint({.body = follower});
        world_.create_joint(JointDef::gear(follower, driver, -2));
        rail_ = world_.create_joint(JointDef::rail(ball(), {}, {1, 1}));
        const BodyId weight = ball();
        const BodyId counterweight = ball();
        JointDef pulley = JointDef::pulley(weight, {x - 100, 0}, counterweight, {x, 0});
        pulley.ratio = 1.5F;
        world_.create_joint(pulley);
        target_ = world_.create_joint(JointDef::target(ball(), {}, 1e6F, 1e6F));
        const BodyId load = ball();
        JointDef winch = JointDef::rope(load, {x, 100}, {}, {x, 20});
        winch.motor = Motor::sliding(-10, 1e7F);
        winch_ = world_.create_joint(winch);
    }

    void set_fields() {
        world_.add_part(hero_, {.name = "sword", .shape = Shape::box({20, 4}), .sensor = true});
        world_.add_part(hero_, {.name = "shield", .shape = Shape::box({4, 20})});
        world_.remove_part(hero_, "shield");
        world_.set_part_enabled(hero_, "sword", false);
        world_.set_parts(float_, {{.name = "keel", .shape = Shape::box({4, 8}).moved({0, 14})}});
        world_.set_surface_speed(floor_, -8);
        world_.set_rolling_resistance(ball_, 0.03F);
        world_.set_bumper_speed(bumper_, 300);
        world_.set_break_impulse(ball_, 2e9F);
        world_.set_mass(float_, 350);
        world_.set_center_of_mass(float_, Vec2{0, 4});
        world_.set_inertia(float_, 3e4F);
        world_.set_can_sleep(float_, false);
        world_.set_field(pool_, ForceField{{-5, 1}, 3, 2, 20, 40});
        world_.set_length(winch_, 90);
        world_.set_angle_limits(hinge_, AngleLimits{degrees(-10), degrees(25)});
        world_.set_travel_limits(rail_, TravelLimits{-10, 120});
        world_.set_spring(rail_, 1.5F, 0.75F);
        world_.set_break_force(winch_, 1e11F);
        world_.set_break_torque(hinge_, 1e12F);
        world_.set_target(target_, {4810, 80}, degrees(15));
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) world_.step();
    }

    World& world_;
    BodyId floor_, hero_, ball_, bumper_, pool_, float_;
    JointId hinge_, rail_, target_, winch_;
};

/// All that release 1.1 could tell of a world's bodies, parts, joints and contacts.
inline std::string describe_as_release_1_1(const World& world) {
    std::ostringstream out;
    out << describe_as_release_1(world);
    const auto line = [&](const auto&... values) { ((out << values << ' '), ...) << '\n'; };
    for (const BodyId body : world.bodies()) {
        const BodyDef def = world.definition(body);
        const Vec2 center = def.center_of_mass.value_or(Vec2{-1, -1});
        line("body", body.index, def.filter.team, def.surface_speed, def.rolling_resistance,
             def.bumper_speed, def.break_impulse, def.mass.value_or(-1), center.x, center.y,
             def.inertia.value_or(-1), def.can_sleep);
        if (const std::optional<ForceField>& field = def.field) {
            line(" field", field->flow.x, field->flow.y, field->drag, field->density, field->pull,
                 field->pull_radius);
        }
        for (const BodyPart& part : def.parts) {
            line(" part", part.name, part.shape.area(), part.sensor, part.density.value_or(-1),
                 part.friction.value_or(-1), part.restitution.value_or(-1),
                 part.surface_speed.value_or(-1), part.rolling_resistance.value_or(-1),
                 part.category.value_or(0), part.mask.value_or(0), part.enabled);
            for (const PartOfBody& other : world.part_contacts(body, part.name))
                line("  touches", other.body.index, other.part);
        }
    }
    for (const JointId joint : world.joints()) {
        const JointDef def = world.joint_definition(joint);
        line("joint", joint.index, def.sprung, def.ratio, def.over.x, def.over.y, def.base_over.x,
             def.base_over.y);
    }
    for (const BodyContact& contact : world.contacts())
        line("force", contact.a.index, contact.b.index, world.contact_force(contact.a, contact.b));
    return out.str();
}

}  // namespace thud::test
