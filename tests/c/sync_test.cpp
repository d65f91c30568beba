#include <algorithm>
#include <random>

#include "c/calls.hpp"

namespace thud::test {
namespace {

THUD_IN_C_ON_EVERY_BACKEND(CSync);

struct Ball {
    double x, y;
    float radius;
    bool alive;
    std::uint64_t tag;
    ThudBody body;
};

ThudSync ball_sync(ThudWorld world) {
    ThudSpriteLayout layout = THUD_LAYOUT(Ball, body);
    layout.x = THUD_DOUBLE(Ball, x);
    layout.y = THUD_DOUBLE(Ball, y);
    layout.radius = THUD_FLOAT(Ball, radius);
    layout.active = THUD_BOOL(Ball, alive);
    return get<ThudSync>(thud_create_sync, world, &layout);
}

/// Each falls in a lane of its own, and its body carries its tag.
void spawn(ThudSync sync, std::vector<Ball>& balls, std::uint64_t tag) {
    ThudBodyDef def = thud_default_body();
    def.user = tag;
    def.linear_damping = 5;
    balls.push_back({static_cast<double>(tag) * 16, 0, 4, true, tag, {}});
    OK(thud_sync_attach(sync, &balls.back(), THUD_FIT_INSCRIBED_CIRCLE, &def));
}

void stir_balls(std::vector<Ball>& balls, std::mt19937& random) {
    if (balls.empty()) return;
    const auto some = balls.begin() + static_cast<std::ptrdiff_t>(random() % balls.size());
    switch (random() % 6) {
        case 0:
            balls.erase(some);
            break;
        case 1:
            *some = balls.back();
            balls.pop_back();
            break;
        case 2:
            std::rotate(balls.begin(), some, balls.end());
            break;
        case 3:
            some->alive = false;
            break;
        case 4:
            balls = std::vector<Ball>(balls.rbegin(), balls.rend());
            break;
        default:
            std::erase_if(balls, [](const Ball& ball) { return !ball.alive || ball.y > 150; });
    }
}

TEST_P(CSync, EverySpriteKeepsItsBodyAsTheArrayGrowsShrinksAndMoves) {
    const ThudSync sync = ball_sync(world);
    std::mt19937 random{16};
    std::vector<Ball> balls;
    for (std::uint64_t frame = 1; frame <= 2000 && !HasFailure(); ++frame) {
        spawn(sync, balls, frame);
        stir_balls(balls, random);
        OK(thud_sync_advance(sync, balls.data(), balls.size(), 1.0 / 50));
        std::size_t alive = 0;
        for (Ball& ball : balls) {
            if (!ball.alive) continue;
            ++alive;
            EXPECT_EQ(get<std::uint64_t>(thud_user, world, ball.body), ball.tag);
            EXPECT_EQ(get<void*>(thud_sync_sprite, sync, ball.body), &ball);
            const auto drawn = get<ThudPose>(thud_drawn_pose, world, ball.body);
            EXPECT_NEAR(ball.x, static_cast<double>(ball.tag) * 16, 0.01);
            EXPECT_EQ(ball.y, drawn.position.y);
        }
        EXPECT_EQ(get<std::size_t>(thud_body_count, world), alive);
    }
}

TEST_P(CSync, ACopyHasNoBodyWhereverItIsPut) {
    const ThudSync sync = ball_sync(world);
    std::vector<Ball> balls(1);
    balls.reserve(3);
    spawn(sync, balls, 1);
    const BodyId body = id(balls[1].body);
    balls[0] = balls[1];
    balls.push_back(balls[1]);
    OK(thud_sync_advance(sync, balls.data(), balls.size(), 0.1));
    EXPECT_EQ(id(balls[1].body), body);
    EXPECT_FALSE(id(balls[0].body) || id(balls[2].body));
    EXPECT_GT(balls[1].y, 1);
    EXPECT_EQ(balls[0].y + balls[2].y, 0);
}

TEST_P(CSync, SpritesMayBeShownOneByOneAndAWriteMayBeMissed) {
    const ThudSync sync = ball_sync(world);
    std::vector<Ball> balls;
    for (const std::uint64_t tag : {1, 2, 3}) spawn(sync, balls, tag);
    // With no read, nothing is gone.
    run(10);
    const Vec2 fallen = position(balls[0].body);
    OK(thud_sync_read(sync, &balls[0], 1));
    OK(thud_sync_read(sync, &balls[2], 1));
    EXPECT_EQ(balls[0].y, fallen.y);
    run(1);
    EXPECT_GT(position(balls[0].body).y, fallen.y);
    EXPECT_FALSE(get<bool>(thud_contains, world, balls[1].body));
    FAILS(thud_sync_teleport(sync, &balls[1]), THUD_ERROR_STALE, "the sprite's body");
    balls[2].y = -500;
    OK(thud_sync_teleport(sync, &balls[2]));
    EXPECT_EQ(position(balls[2].body).y, -500);
    run(1);
    OK(thud_sync_read(sync, nullptr, 0));
    run(1);
    EXPECT_EQ(get<std::size_t>(thud_body_count, world), 0U);
}

TEST_P(CSync, SpritesThatTheGameCrowdsTogetherArePushedApart) {
    const ThudSync sync = ball_sync(world);
    std::vector<Ball> balls;
    for (const std::uint64_t tag : {1, 2}) {
        spawn(sync, balls, tag);
        OK(thud_set_motion(world, balls.back().body, THUD_KINEMATIC));
    }
    for (int frame = 0; frame < 30; ++frame) {
        balls[0].x += 1;
        balls[1].x -= 1;
        OK(thud_sync_push_apart(sync, balls.data(), balls.size(), nullptr));
        OK(thud_sync_advance(sync, balls.data(), balls.size(), 1.0 / 60));
    }
    EXPECT_NEAR(balls[1].x - balls[0].x, 8, 0.5);
}

TEST_P(CSync, HoldsThroughARestore) {
    const ThudSync sync = ball_sync(world);
    std::vector<Ball> balls;
    for (const std::uint64_t tag : {1, 2}) spawn(sync, balls, tag);
    const auto snapshot = get<ThudSnapshot>(thud_snapshot, world);
    Ball lost = balls[0];
    balls.erase(balls.begin());
    OK(thud_sync_advance(sync, balls.data(), balls.size(), 0.2));
    OK(thud_restore(world, snapshot));
    OK(thud_destroy_snapshot(snapshot));
    lost.y = 99;
    balls.push_back(lost);
    OK(thud_sync_adopt(sync, &balls[1], lost.body, THUD_FIT_INSCRIBED_CIRCLE, {}));
    OK(thud_sync_write(sync, balls.data(), balls.size()));
    EXPECT_EQ(balls[0].y, 0);
    EXPECT_EQ(balls[1].y, 0);
    OK(thud_sync_advance(sync, balls.data(), balls.size(), 0.2));
    EXPECT_GT(balls[1].y, 5);
    EXPECT_EQ(balls[0].y, balls[1].y);
}

struct Plank {
    int x, y, w, h;
    float turn;
    ThudBody body;
};

TEST_P(CSync, FollowsTheSpritesOwnConventions) {
    ThudSpriteLayout layout = THUD_LAYOUT(Plank, body);
    ThudSync sync{};
    FAILS(thud_create_sync(world, &layout, &sync), THUD_ERROR_REFUSED, "needs x and y");
    layout.x = THUD_INT(Plank, x);
    layout.y = thud_member(THUD_MEMBER_DOUBLE, sizeof(Plank) - 4);
    FAILS(thud_create_sync(world, &layout, &sync), THUD_ERROR_REFUSED, "y is at byte 24");
    layout.y = THUD_INT(Plank, y);
    layout.width = THUD_INT(Plank, w);
    layout.height = THUD_INT(Plank, h);
    layout.angle = THUD_FLOAT(Plank, turn);
    layout.anchor = {0, 0};
    layout.pivot = {0.5F, 0.5F};
    layout.radians = layout.reverse_angle = true;
    OK(thud_create_sync(world, &layout, &sync));

    static_cast<void>(add_floor());
    Plank plank{100, -60, 60, 10, 0.5F, {}};
    OK(thud_sync_attach(sync, &plank, THUD_FIT_RECTANGLE, nullptr));
    EXPECT_EQ(position(plank.body), (Vec2{130, -55}));
    EXPECT_NEAR(get<float>(thud_angle, world, plank.body), -28.648, 1e-2);
    for (int frame = 0; frame < 200; ++frame) OK(thud_sync_advance(sync, &plank, 1, 1.0 / 60));
    EXPECT_NEAR(plank.y, -10, 1);
    EXPECT_NEAR(plank.turn, 0, 0.02);
    // Its rounding to whole pixels has not passed for the game's moves.
    EXPECT_TRUE(get<bool>(thud_asleep, world, plank.body));
    plank.w = 100;
    OK(thud_sync_advance(sync, &plank, 1, 0));
    const auto bounds = get<ThudBounds>(thud_bounds, world, plank.body);
    EXPECT_NEAR(bounds.max.x - bounds.min.x, 100, 0.5);
}

}  // namespace
}  // namespace thud::test
