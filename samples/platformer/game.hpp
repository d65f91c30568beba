#pragma once

// The whole game but its window: run, jump and push crates to collect the coins.

#include <string>
#include <vector>

#include <thud/thud.hpp>

namespace platformer {

struct Actor {
    /// The name of its picture.
    std::string kind;
    thud::Vec2 center{};
    thud::Vec2 size{};
    float degrees = 0;
    thud::SpriteBody body{};
};

struct Controls {
    /// -1 for left, 1 for right.
    float run = 0;
    /// These two stay set until a step has seen them, since a short frame may run no step.
    bool jump = false;
    bool drop = false;
};

}  // namespace platformer

template <>
struct thud::SpriteTraits<platformer::Actor> {
    using Actor = platformer::Actor;
    static Vec2 position(const Actor& a) { return a.center; }
    static void set_position(Actor& a, Vec2 to) { a.center = to; }
    static Vec2 size(const Actor& a) { return a.size; }
    static Angle angle(const Actor& a) { return degrees(a.degrees); }
    static void set_angle(Actor& a, Angle to) { a.degrees = to.degrees(); }
};

namespace platformer {

class Game {
public:
    static constexpr int all_coins = 5;

    explicit Game(const thud::Config& config) : world(thud::make_world(config)) {
        // The outline of the ground in level.png: a slope, a hill, stairs and a cliff.
        const thud::Shape ground = thud::Shape::chain({{0, 0},
                                                       {0, 540},
                                                       {140, 540},
                                                       {220, 490},
                                                       {280, 490},
                                                       {280, 500},
                                                       {296, 500},
                                                       {296, 510},
                                                       {312, 510},
                                                       {312, 520},
                                                       {328, 520},
                                                       {328, 530},
                                                       {344, 530},
                                                       {344, 540},
                                                       {700, 540},
                                                       {700, 330},
                                                       {800, 330},
                                                       {800, 0}});
        world.create({.motion = thud::Motion::fixed, .shape = ground});

        for (const thud::Vec2 at : {thud::Vec2{70, 467}, {250, 417}, {250, 337}}) {
            add({"ledge", at, {96, 14}}, {.motion = thud::Motion::fixed, .one_way = true});
        }
        for (const thud::Vec2 at :
             {thud::Vec2{70, 432}, {250, 466}, {500, 300}, {750, 300}, {676, 376}}) {
            add({"coin", at, {22, 22}}, {.motion = thud::Motion::fixed,
                                         .shape = thud::Shape::circle(11),
                                         .sensor = true,
                                         .filter = {.category = coin_category}});
        }
        add({"crate", {450, 520}, {40, 40}});
        add({"crate", {530, 520}, {40, 40}});
        lift_ = add({"lift", {lift_left, 339}, {96, 18}}, {.motion = thud::Motion::kinematic});
        hero = add({"hero_right", {70, 520}, {28, 40}},
                   {.motion = thud::Motion::kinematic, .filter = {.category = hero_category}});

        // Logic that runs once a step plays the same at any frame rate. Platforms move first.
        world.on_step([this] { move_lift(); });
        world.on_step([this] { move_hero(); });
        world.on_begin(hero_category, coin_category,
                       [this](const thud::ContactEvent& event) { collect(event.b); });
    }

    // The handlers point to this object.
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// What the hero has stood still on for half a second, or nothing.
    [[nodiscard]] std::string resting_place() const {
        if (still_seconds_ < 0.5F) return "";
        const Actor* under = sync.sprite(last_move_.ground);
        return under != nullptr ? under->kind : "ground";
    }

    Controls controls;
    int coins = 0;
    std::vector<Actor> actors;
    thud::World world;
    thud::SpriteSync<Actor> sync{world};
    thud::BodyId hero;

private:
    static constexpr std::uint32_t hero_category = 2;
    static constexpr std::uint32_t coin_category = 4;
    static constexpr float lift_left = 352;
    static constexpr float lift_right = 648;

    thud::BodyId add(const Actor& actor, const thud::BodyDef& def = {}) {
        return sync.attach(actors.emplace_back(actor), def);
    }

    void move_lift() {
        constexpr float speed = 80;
        const float x = world.position(lift_).x;
        if (x <= lift_left) world.set_velocity(lift_, {speed, 0});
        if (x >= lift_right) world.set_velocity(lift_, {-speed, 0});
    }

    void move_hero() {
        constexpr float run_speed = 180;
        constexpr float jump_speed = 560;
        const auto seconds = static_cast<float>(world.step_seconds());

        velocity_.x = controls.run * run_speed;
        velocity_.y += world.gravity().y * seconds;
        if (controls.jump && last_move_.on_ground) velocity_.y = -jump_speed;

        last_move_ = thud::move_and_slide(
            world, hero, velocity_ * seconds,
            {.platformer = true, .step_height = 10, .drop_through = controls.drop});
        if (last_move_.on_ground || last_move_.at_ceiling) velocity_.y = 0;
        controls.jump = controls.drop = false;

        if (controls.run != 0)
            sync.sprite(hero)->kind = controls.run < 0 ? "hero_left" : "hero_right";
        still_seconds_ = thud::length(last_move_.travel) < 0.1F ? still_seconds_ + seconds : 0;
    }

    void collect(thud::BodyId coin) {
        // Its body goes with it.
        std::erase_if(actors, [&](const Actor& actor) { return actor.body.id() == coin; });
        ++coins;
    }

    thud::BodyId lift_;
    thud::Vec2 velocity_;
    thud::MoveResult last_move_;
    float still_seconds_ = 0;
};

}  // namespace platformer
