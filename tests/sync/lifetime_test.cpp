#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

/// Runs game code when it is moved, as a toolkit's signals do.
struct SignallingSprite : Sprite {
    std::function<void()> on_move{};
};

struct SignallingTraits : SpriteTraits<Sprite> {
    static void set_position(SignallingSprite& s, Vec2 to) {
        s.position = to;
        if (s.on_move) s.on_move();
    }
};

THUD_ON_EVERY_BACKEND(SpriteLifetime);

TEST_P(SpriteLifetime, EventsLeadBackToSpritesEvenAfterRemoval) {
    World world = new_world();
    Sprite coin{.position = {100, 0}};
    Sprite player;
    SpriteSync<Sprite> sync{world};
    sync.add(coin, {.motion = Motion::fixed, .sensor = true});
    sync.add(player, {.motion = Motion::kinematic, .user = UserData::from_id(7)});
    player.position.x = 90;
    run_steps(world, 1);

    ASSERT_EQ(count_begins(world.events()), 1);
    const ContactEvent begin = world.events()[0];
    EXPECT_EQ(begin.user_a.as<Sprite>(), &coin);
    EXPECT_EQ(begin.user_b.id(), 7U);
    EXPECT_EQ(sync.sprite(begin.b), &player);

    EXPECT_TRUE(sync.remove(coin));
    EXPECT_FALSE(sync.remove(coin));
    world.step();
    ASSERT_EQ(count_ends(world.events()), 1);
    EXPECT_EQ(world.events()[0].user_a.as<Sprite>(), &coin);
    EXPECT_EQ(sync.sprite(world.events()[0].a), nullptr);
}

TEST_P(SpriteLifetime, ASpriteIsNotTouchedOnceItsBodyIsDestroyed) {
    World world = new_world();
    Sprite sprite;
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(sprite);
    play(world, 0.1);
    world.destroy(body);
    // This takes the freed slot, and must not move the old sprite.
    world.create(crate_at({}));

    sprite = {};
    EXPECT_FALSE(sync.contains(sprite));
    EXPECT_ERROR(sync.teleport(sprite), "no body");
    play(world, 0.1);
    EXPECT_EQ(sprite.reads + sprite.writes, 0);
}

TEST_P(SpriteLifetime, ARefusedSpriteChangesNothing) {
    World world = new_world();
    Sprite added;
    Sprite other;
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(added);
    EXPECT_ERROR(sync.add(added), "already");
    EXPECT_ERROR(sync.add(other, {.position = {1, 2}}), "position", "sprite");
    EXPECT_ERROR(sync.add(other, {.density = -1}), "density");
    other.size = {-4, 4};
    EXPECT_ERROR(sync.add(other), "size", "-4");
    EXPECT_ERROR(sync.poll(other), "never added");

    EXPECT_EQ(world.body_count(), 1U);
    EXPECT_EQ(sync.body(added), body);
    EXPECT_FALSE(sync.contains(other));
}

TEST_P(SpriteLifetime, ASyncTakesItsOwnBodiesWithIt) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    {
        Sprite crate;
        SpriteSync<Sprite> sync{world};
        sync.add(crate);
        sync.clear();
        EXPECT_EQ(world.body_count(), 1U);
        sync.add(crate);
    }
    world.step();
    EXPECT_THAT(world.bodies(), testing::ElementsAre(floor));
}

TEST_P(SpriteLifetime, TheWorldMayGoFirst) {
    std::optional<World> world = new_world();
    Sprite crate;
    SpriteSync<Sprite> sync{*world};
    const BodyId body = sync.add(crate);
    world.reset();

    EXPECT_EQ(sync.sprite(body), nullptr);
    EXPECT_FALSE(sync.remove(crate));
    EXPECT_ERROR(sync.advance(0.1), "world", "destroyed");
    EXPECT_ERROR(sync.add(crate), "world", "destroyed");
    EXPECT_ERROR(sync.teleport(crate), "world", "destroyed");
}

TEST_P(SpriteLifetime, TheWorldAndTheSyncCanBothBeMoved) {
    auto first_world = std::make_unique<World>(new_world());
    auto first_sync = std::make_unique<SpriteSync<Sprite>>(*first_world);
    Sprite crate;
    first_sync->add(crate);

    World world = std::move(*first_world);
    SpriteSync<Sprite> sync = std::move(*first_sync);
    first_world.reset();
    first_sync.reset();
    sync.advance(0.25);
    EXPECT_GT(crate.position.y, 20);

    world = new_world();
    EXPECT_ERROR(sync.advance(0.1), "world", "destroyed");
}

TEST_P(SpriteLifetime, ASetterMayAddAndRemoveSprites) {
    World world = new_world();
    std::vector<SignallingSprite> sprites(40);
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        sprites[i].position.x = 100 * static_cast<float>(i);
    }
    SpriteSync<SignallingSprite, SignallingTraits> sync{world};
    sync.add(sprites[0]);
    sync.add(sprites[1]);
    sprites[0].on_move = [&] {
        sync.remove(sprites[0]);
        sync.remove(sprites[1]);
        for (std::size_t i = 2; i < sprites.size(); ++i) sync.add(sprites[i]);
    };
    run_seconds(world, 0.5);

    EXPECT_EQ(world.body_count(), sprites.size() - 2);
    EXPECT_LT(sprites[1].position.y, 1);
    EXPECT_GT(sprites.back().position.y, 100);
}

TEST_P(SpriteLifetime, LookUpsAgreeWithAMapThroughRandomEdits) {
    World world = weightless_world();
    std::vector<Sprite> sprites(100);
    SpriteSync<Sprite> sync{world};
    std::map<Sprite*, BodyId> expected;
    std::mt19937 random{2};
    for (int edit = 0; edit < 1500; ++edit) {
        Sprite& sprite = sprites[random() % sprites.size()];
        if (!expected.contains(&sprite)) {
            expected[&sprite] = sync.add(sprite, {.motion = Motion::fixed});
        } else {
            ASSERT_TRUE(random() % 2 == 0 ? sync.remove(sprite) : world.destroy(expected[&sprite]));
            expected.erase(&sprite);
        }
        if (edit % 50 == 0) sync.advance(0);

        for (Sprite& each : sprites) {
            const BodyId body = expected.contains(&each) ? expected[&each] : BodyId{};
            ASSERT_EQ(sync.body(each), body);
            ASSERT_EQ(sync.sprite(body), body ? &each : nullptr);
        }
    }
}

TEST_P(SpriteLifetime, ALinkTheSyncAndTheWorldMayGoInAnyOrder) {
    std::string order = "lsw";
    do {
        SCOPED_TRACE(order);
        std::optional<World> world = new_world();
        std::optional<SpriteSync<Sprite>> sync{*world};
        auto sprite = std::make_unique<Sprite>();
        std::optional<SpriteLink> link = sync->link(*sprite);
        EXPECT_EQ(link->body(), sync->body(*sprite));
        for (const char going : order) {
            if (going == 'l') link.reset();
            if (going == 's') sync.reset();
            if (going == 'w') world.reset();
            sprite.reset();
            EXPECT_FALSE(link && *link);
            if (!world) continue;
            world->step();
            EXPECT_EQ(world->body_count(), 0U);
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST_P(SpriteLifetime, ALinkOwnsOnlyTheBodyThatItMade) {
    World world = new_world();
    Sprite first;
    Sprite second;
    SpriteSync<Sprite> sync{world};
    SpriteLink link = sync.link(first);
    link = sync.link(second, Fit::enclosing_circle);
    EXPECT_FALSE(sync.contains(first));
    EXPECT_TRUE(sync.contains(second));

    sync.remove(second);
    sync.add(second);
    link.reset();
    EXPECT_TRUE(sync.contains(second));
}

}  // namespace
}  // namespace thud::test
