#include <limits>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(GameMoves);

TEST_P(GameMoves, AHandMovedSpritePushesACrateAndIsNeverRewritten) {
    for (const int frames_per_second : {30, 60, 144}) {
        World world = new_world();
        add_floor(world);
        Sprite pusher{.position = {0, resting_y}};
        Sprite crate{.position = {40, resting_y}};
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(pusher, {.motion = Motion::kinematic});
        sync.add(crate);
        for (int frame = 1; frame <= 4 * frames_per_second; ++frame) {
            pusher.position.x = static_cast<float>(15.0 * frame / frames_per_second);
            sync.advance(1.0 / frames_per_second);
        }
        play(world, 0.5, frames_per_second);

        SCOPED_TRACE(frames_per_second);
        EXPECT_EQ(pusher.writes, 0);
        EXPECT_THAT(world.position(body), is_near({60, resting_y}, tolerance().query));
        constexpr float skid = 15 * 15 / (2 * 0.6F * default_gravity);
        EXPECT_THAT(crate.position, is_near({92 + skid, resting_y}, tolerance().rest));
    }
}

TEST_P(GameMoves, AHandTurnedSpriteKeepsItsOwnCountOfTurns) {
    for (const Motion motion : {Motion::kinematic, Motion::fixed}) {
        World world = new_world();
        Sprite blade{.position = {90'000, 70}, .anchor = {0, 0}};
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(blade, {.motion = motion});
        for (int frame = 0; frame < 150; ++frame) {
            blade.degrees += 5;
            sync.advance(1.0 / 144);
        }
        play(world, 0.2, 144);
        EXPECT_EQ(blade.degrees, 750);
        EXPECT_EQ(blade.writes, 0);
        EXPECT_NEAR(world.angle(body).degrees(), 30, 0.01);
    }
}

TEST_P(GameMoves, AKinematicBodyWithAVelocityMovesItsSprite) {
    World world = new_world();
    Sprite lift;
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(lift, {.motion = Motion::kinematic});
    lift.position = {10, 0};
    run_steps(world, 2);
    world.set_velocity(body, {0, -50});
    run_seconds(world, 1);
    EXPECT_THAT(lift.position, is_near({10, -50}, tolerance().query));

    world.set_velocity(body, {});
    world.set_spin(body, degrees(20));
    run_seconds(world, 1);
    EXPECT_NEAR(lift.degrees, 20, 0.1);
}

TEST_P(GameMoves, ARepositionedSpriteIsTeleportedWithNoSmear) {
    for (const Motion motion : {Motion::dynamic, Motion::fixed}) {
        World world = weightless_world();
        Sprite sprite;
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(sprite, {.motion = motion});
        play(world, 0.1, 144);
        sprite.position = {500, 20};
        for (int frame = 0; frame < 10; ++frame) {
            sync.advance(1.0 / 144);
            EXPECT_THAT(sprite.position, is_near({500, 20}, tolerance().query));
            EXPECT_THAT(world.position(body), is_near({500, 20}, tolerance().query));
        }
    }
}

TEST_P(GameMoves, ABodyTeleportedThroughTheWorldTakesItsSpriteAlong) {
    for (const Motion motion : {Motion::dynamic, Motion::kinematic, Motion::fixed}) {
        World world = weightless_world();
        Sprite sprite;
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(sprite, {.motion = motion});
        // Too short a frame for a step, so a kinematic body has yet to follow.
        sprite.position.x = 3;
        sync.advance(0.001);
        world.teleport(body, {500, 20}, degrees(30));
        play(world, 0.1, 144);
        EXPECT_THAT(sprite.position, is_near({500, 20}, tolerance().query));
        EXPECT_NEAR(sprite.degrees, 30, 0.01);
    }
}

TEST_P(GameMoves, SteeringXInEveryFrameLeavesAFallAlone) {
    World world = new_world();
    Sprite steered;
    Sprite free{.position = {-100, 0}};
    SpriteSync<Sprite> sync{world};
    const BodyId steered_body = sync.add(steered);
    const BodyId free_body = sync.add(free);
    for (int frame = 0; frame < 144; ++frame) {
        steered.position.x += 1;
        sync.advance(1.0 / 144);
    }
    EXPECT_THAT(world.position(steered_body), is_near({144, world.position(free_body).y}, 0.1F));
}

TEST_P(GameMoves, TeleportLetsAHandMovedSpriteJumpWithoutPushing) {
    World world = weightless_world();
    Sprite ship;
    Sprite rock{.position = {250, 0}};
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(ship, {.motion = Motion::kinematic});
    sync.add(rock);
    ship.position.x = 500;
    sync.teleport(ship);
    EXPECT_THAT(world.position(body), is_near({500, 0}, tolerance().query));
    sync.advance(0.2);
    EXPECT_THAT(world.events(), testing::IsEmpty());
    EXPECT_THAT(rock.position, is_near({250, 0}, tolerance().query));
}

TEST_P(GameMoves, ADisabledBodyStillFollowsItsSprite) {
    World world = new_world();
    Sprite pooled;
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(pooled, {.motion = Motion::kinematic, .enabled = false});
    pooled.position = {70, 80};
    world.step();
    EXPECT_THAT(world.position(body), is_near({70, 80}, tolerance().query));
}

TEST_P(GameMoves, WithoutPollingOnlyNamedSpritesAreRead) {
    World world = new_world();
    Sprite wall{.position = {200, 0}};
    Sprite crate;
    SpriteSync<Sprite> sync{world};
    sync.set_polling(false);
    const BodyId body = sync.add(wall, {.motion = Motion::fixed});
    sync.add(crate);
    world.step();

    wall.reads = 0;
    wall.position.x = 300;
    play(world, 0.5);
    EXPECT_EQ(wall.reads, 0);
    EXPECT_THAT(world.position(body), is_near({200, 0}, tolerance().query));
    EXPECT_GT(crate.position.y, 100);

    sync.poll(wall);
    EXPECT_THAT(world.position(body), is_near({300, 0}, tolerance().query));
}

TEST_P(GameMoves, ASpriteAtNanStopsTheFrameUntilItIsMended) {
    for (const Motion motion : {Motion::dynamic, Motion::kinematic, Motion::fixed}) {
        World world = weightless_world();
        Sprite sprite;
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(sprite, {.motion = motion});
        sprite.position.x = std::numeric_limits<float>::quiet_NaN();
        EXPECT_ERROR(sync.advance(0.1), "position");
        EXPECT_EQ(world.step_count(), 0U);

        sprite.position.x = 5;
        EXPECT_EQ(sync.advance(0.02), 1);
        EXPECT_THAT(world.position(body), is_near({5, 0}, tolerance().query));
    }
}

TEST_P(GameMoves, AMoveBeyondTheTeleportDistanceMeetsNothingOnTheWay) {
    World world = weightless_world();
    Sprite ship;
    Sprite rock{.position = {250, 0}};
    SpriteSync<Sprite> sync{world};
    EXPECT_ERROR(sync.set_teleport_distance(-1), "teleport distance", "-1");
    sync.set_teleport_distance(400);
    sync.add(ship, {.motion = Motion::kinematic});
    sync.add(rock, {.sensor = true});
    ship.position.x = 500;
    sync.advance(0.25);
    EXPECT_THAT(world.events(), testing::IsEmpty());
    ship.position.x = 150;
    sync.advance(0.25);
    EXPECT_EQ(count_begins(world.events()), 1);
}

TEST_P(GameMoves, AMovingSpriteIsNeverDrawnPartWayThroughATeleport) {
    for (const bool through_world : {false, true}) {
        World world = weightless_world();
        Sprite puck;
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(puck, {.velocity = {120, 0}});
        play(world, 0.1, 144);
        if (through_world) {
            world.teleport(body, {500, 0});
        } else {
            puck.position.x = 500;
        }
        for (int frame = 1; frame <= 10; ++frame) {
            sync.advance(1.0 / 144);
            EXPECT_GE(puck.position.x, 500);
            EXPECT_LE(puck.position.x, 500.01 + frame * 120.0 / 144);
        }
    }
}

TEST_P(GameMoves, AHandlerMayRespawnAFallingSprite) {
    World world = new_world();
    add_floor(world);
    Sprite hero{.position = {0, 300}};
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(hero);
    bool landed = false;
    world.on_contact([&](const ContactEvent&) {
        hero.position = {700, 10};
        landed = true;
    });
    for (int frame = 0; frame < 60 && !landed; ++frame) sync.advance(1.0 / 30);
    EXPECT_THAT(hero.position, is_near({700, 10}, tolerance().query));
    EXPECT_THAT(world.position(body), is_near({700, 10}, tolerance().query));
}

}  // namespace
}  // namespace thud::test
