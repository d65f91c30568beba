#pragma once

// A pinball table, with no window: flippers on motors, bumpers, and a lane that curves over the
// top.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <thud/thud.hpp>

namespace pinball {

using thud::degrees;
using thud::Shape;
using thud::Vec2;

struct Controls {
    bool left = false;
    bool right = false;
    bool launch = false;
};

struct Flipper {
    /// Its position is the pivot, and it lies along its own x axis.
    thud::BodyId body{};
    thud::JointId hinge{};
    /// Which way it turns to strike: -1 or 1.
    float sense = 1;
};

class Game {
public:
    static constexpr Vec2 size{440, 700};
    static constexpr Vec2 plunger{405, 671};
    static constexpr std::array<Vec2, 3> bumpers{{{140, 200}, {260, 200}, {200, 290}}};
    static constexpr int all_balls = 3;

    explicit Game(thud::Config config) : world(thud::make_world(measuring(std::move(config)))) {
        add_table();
        for (const Vec2 center : bumpers) {
            world.create({.motion = thud::Motion::fixed,
                          .shape = Shape::circle(24),
                          .position = center,
                          .filter = {.category = scoring},
                          .bumper_speed = 450});
        }
        flippers = {add_flipper({120, 600}, degrees(28), -1),
                    add_flipper({290, 600}, degrees(152), 1)};
        ball = world.create({.shape = Shape::circle(9),
                             .position = plunger,
                             .density = 4,
                             .friction = 0.1F,
                             .restitution = 0.3F});

        world.on_step([this] { obey_controls(); });
        world.on_hit([this](const thud::ContactHit& hit) {
            if (hit.involves(ball) && world.filter(hit.other(ball)).category == scoring)
                score += 100;
        });
        world.on_part_event([this](const thud::PartEvent& event) {
            if (event.began() && event.b == ball && event.part_a == "drain") lose_ball();
        });
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() = default;

    [[nodiscard]] bool ready_to_launch() const {
        return !world.part_contacts(table_, "plunger").empty();
    }

    thud::World world;
    Controls controls;
    std::array<Flipper, 2> flippers;
    thud::BodyId ball;
    int score = 0;
    int balls_left = all_balls;

private:
    static constexpr std::uint32_t scoring = 2;
    /// The table and the flippers, which overlap at the pivots.
    static constexpr thud::Filter furniture{.team = 1};

    static thud::Config measuring(thud::Config config) {
        config.measure_contacts = true;
        return config;
    }

    void add_table() {
        // Up the right side, round the top, down the left, and in to the left flipper.
        std::vector<Vec2> rim{{390, 250}, {390, 680}, {420, 680}};
        for (int turn = 0; turn <= 180; turn += 3)
            rim.push_back(Vec2{220, 220} + rotate(degrees(-turn).rotation(), {200, 0}));
        rim.insert(rim.end(), {{20, 300}, {50, 380}, {20, 400}, {20, 530}, {121, 591}});

        const Shape right_slope = Shape::segment({390, 530}, {289, 591});
        table_ = world.create(
            {.motion = thud::Motion::fixed,
             .shape = Shape::compound({Shape::chain(rim), right_slope}),
             .friction = 0.1F,
             .filter = furniture,
             .parts = {
                 {.name = "drain",
                  .shape = Shape::box({4000, 40}).moved({200, 740}),
                  .sensor = true},
                 {.name = "plunger", .shape = Shape::circle(4).moved(plunger), .sensor = true}}});
    }

    Flipper add_flipper(Vec2 pivot, thud::Angle rest, float sense) {
        const thud::BodyId body = world.create({.shape = Shape::capsule({0, 0}, {68, 0}, 8),
                                                .position = pivot,
                                                .angle = rest,
                                                .density = 10,
                                                .filter = furniture});
        const thud::Angle stroke = degrees(55 * sense);
        return {body,
                world.create_joint(
                    {.body = body,
                     .angle_limits = {std::min(stroke, degrees(0)), std::max(stroke, degrees(0))}}),
                sense};
    }

    void swing(const Flipper& flipper, bool up) {
        constexpr float strength = 2e10F;
        world.set_motor(flipper.hinge,
                        thud::Motor::turning(degrees(flipper.sense * (up ? 900 : -600)), strength));
    }

    void obey_controls() {
        swing(flippers[0], controls.left);
        swing(flippers[1], controls.right);
        if (std::exchange(controls.launch, false) && ready_to_launch()) {
            if (balls_left == 0) {
                balls_left = all_balls;
                score = 0;
            }
            world.set_velocity(ball, {0, -1150});
        }
    }

    void lose_ball() {
        --balls_left;
        world.teleport(ball, plunger);
        world.set_velocity(ball, {});
        world.set_spin(ball, {});
    }

    thud::BodyId table_;
};

}  // namespace pinball
