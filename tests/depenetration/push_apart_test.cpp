#include "support/invariants.hpp"
#include "support/random_calls.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(PushApart);

void add_room(World& world, Vec2 half) {
    world.create(
        {.motion = Motion::fixed,
         .shape = Shape::chain({-half, {half.x, -half.y}, half, {-half.x, half.y}}, true)});
}

TEST_P(PushApart, TwoBodiesMoveHalfEachAndKeepTheirVelocities) {
    World world = new_world();
    const std::vector bodies{world.create(crate_at({0, 0})), world.create(crate_at({24, 2})),
                             world.create(crate_at({200, 0}))};
    world.set_velocity(bodies[0], {5, 6});
    EXPECT_THAT(push_apart(world, bodies), testing::IsEmpty());
    EXPECT_THAT(world.position(bodies[0]), is_near({-4, 0}, 0.01F));
    EXPECT_THAT(world.position(bodies[1]), is_near({28, 2}, 0.01F));
    EXPECT_EQ(world.position(bodies[2]), (Vec2{200, 0}));
    EXPECT_THAT(world.velocity(bodies[0]), is_near({5, 6}, 0.01F));
    EXPECT_EQ(world.step_count(), 0U);
}

TEST_P(PushApart, ARowKeepsItsOrderAndItsLine) {
    World world = new_world();
    std::vector<BodyId> row;
    for (int i = 0; i < 7; ++i) {
        row.push_back(world.create({.motion = Motion::kinematic,
                                    .shape = Shape::box({32, 32}),
                                    .position = {static_cast<float>(20 * (i - 3)), 0}}));
    }
    push_apart(world, row);
    for (int i = 0; i < 7; ++i)
        EXPECT_THAT(world.position(row[i]), is_near({static_cast<float>(32 * (i - 3)), 0}, 0.5F));
}

TEST_P(PushApart, LeavesAPileAtRestAsleep) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 5);
    run_seconds(world, 3);
    const std::uint64_t before = world.state_hash();
    EXPECT_THAT(push_apart(world, tower), testing::IsEmpty());
    EXPECT_EQ(world.state_hash(), before);
}

TEST_P(PushApart, NamesThoseThatFindNoRoomAndMovesNothingForBadInput) {
    World world = new_world();
    add_room(world, {40, 17});
    std::vector<BodyId> crates;
    for (const float x : {-23.0F, 23.0F, 20.0F}) crates.push_back(world.create(crate_at({x, 0})));
    const std::uint64_t before = world.state_hash();
    EXPECT_ERROR(push_apart(world, std::vector{crates[1], crates[2], BodyId{}}), "null");
    EXPECT_EQ(world.state_hash(), before);

    EXPECT_THAT(push_apart(world, crates), testing::Not(testing::IsEmpty()));
    for (const BodyId crate : crates) EXPECT_LT(max_norm(world.position(crate)), 25);
}

TEST(PushApartAtRandom, LeavesNoOverlapAndNothingOutsideTheRoom) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Dice dice{seed, 0};
        World world = make_world();
        add_room(world, {150, 120});
        std::vector<BodyId> crowd;
        const Vec2 spot = dice.around(95);
        for (int left = 2 + dice.below(18); left > 0; --left) {
            crowd.push_back(world.create({.motion = Motion::kinematic,
                                          .shape = shape_of_kind(dice.below(shape_kinds)),
                                          .position = spot + dice.around(seed % 2 == 0 ? 0 : 12),
                                          .angle = degrees(dice.below(4) * 30)}));
        }
        ASSERT_THAT(push_apart(world, crowd), testing::IsEmpty()) << seed;
        check_invariants(world);
        for (const BodyId body : crowd) {
            ASSERT_TRUE(contains(Bounds::around({}, {150.01F, 120.01F}), world.bounds(body)))
                << seed;
            for (const BodyId other : crowd) ASSERT_FALSE(world.overlaps(body, other)) << seed;
        }
    }
}

struct Card {
    Vec2 at{};
};

struct CardTraits {
    static Vec2 position(const Card& card) { return card.at; }
    static void set_position(Card& card, Vec2 to) { card.at = to; }
    static Vec2 size(const Card& /*card*/) { return {40, 60}; }
    static Vec2 anchor(const Card& /*card*/) { return {0, 0}; }
};

TEST_P(PushApart, SpritesAreApartWhenItReturnsAndStaySo) {
    World world = new_world();
    SpriteSync<Card, CardTraits> sync{world};
    std::array cards{Card{{0, 0}}, Card{{500, 0}}, Card{{-40, 0}}};
    sync.add(cards[0], {.motion = Motion::kinematic});
    sync.add(cards[1], {.motion = Motion::kinematic});
    sync.add(cards[2], {.motion = Motion::fixed});
    cards[1].at = {30, 5};
    EXPECT_THAT(push_apart(sync), testing::IsEmpty());
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_THAT(cards[0].at, is_near({0, 0}, 0.01F));
        EXPECT_THAT(cards[1].at, is_near({40, 5}, 0.01F));
        EXPECT_EQ(cards[2].at, (Vec2{-40, 0}));
        sync.advance(0.02);
        EXPECT_THAT(world.events(), testing::IsEmpty());
    }
}

}  // namespace
}  // namespace thud::test
