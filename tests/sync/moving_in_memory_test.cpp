#include "sync/tagged.hpp"

namespace thud::test {
namespace {

struct Movable : Tagged {
    SpriteBody body{};
};

/// It has no move, like many a game's sprite.
struct CopyOnly : Tagged {
    CopyOnly(const Tagged& base) : Tagged(base) {}  // NOLINT(google-explicit-constructor)
    CopyOnly(const CopyOnly&) = default;
    CopyOnly& operator=(const CopyOnly&) = default;
    ~CopyOnly() = default;
    SpriteBody body{};
};

THUD_ON_EVERY_BACKEND(MovingInMemory);

template <class Sprite>
void stir(std::vector<Sprite>& sprites, Dice& dice) {
    if (sprites.empty()) return;
    const auto some = sprites.begin() + dice.below(sprites.size());
    switch (dice.below(11)) {
        case 0:
            sprites.erase(some);
            break;
        case 1:
            std::swap(*some, sprites.back());
            sprites.pop_back();
            break;
        case 2:
            std::ranges::sort(sprites, {}, [salt = dice.below(99)](const Sprite& s) {
                return (s.tag * 31 + salt) % 17;
            });
            break;
        case 3:
            std::erase_if(sprites, [&](const Sprite& s) { return s.tag % 29 == 0; });
            break;
        case 4:
            std::ranges::stable_sort(sprites, {}, &Sprite::tag);
            break;
        case 5:
            std::rotate(sprites.begin(), some, sprites.end());
            break;
        case 6:
            sprites.shrink_to_fit();
            break;
        case 7:
            *some = sprites.back();
            sprites.pop_back();
            break;
        case 8: {
            // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it is overwritten
            const Sprite held = *some;
            *some = sprites.front();
            sprites.front() = held;
            break;
        }
        case 9:
            sprites = std::vector<Sprite>(sprites.begin(), sprites.end());
            break;
        default:
            if (dice.one_in(20)) sprites.clear();
    }
}

/// As a game does that keeps a copy of its sprites beside each snapshot.
template <class Sprite>
void roll_back_across_edits(SpriteSync<Sprite>& sync, std::vector<Sprite>& sprites, Dice& dice) {
    World& world = sync.world();
    const Snapshot saved = world.snapshot();
    const std::vector<Sprite> kept = sprites;
    std::vector<BodyId> bodies(sprites.size());
    std::ranges::transform(sprites, bodies.begin(), [](const Sprite& s) { return s.body.id(); });
    for (int frame = 0; frame < 5; ++frame) {
        sync.advance(0.02);
        stir(sprites, dice);
        sync.attach(sprites.emplace_back(Sprite{tagged(0)}), def_for(tagged(0)));
    }
    sync.clear();
    sprites = kept;
    world.restore(saved);
    for (std::size_t i = 0; i < sprites.size(); ++i) sync.reattach(sprites[i], bodies[i]);
}

template <class Sprite>
void play_with_a_vector(World world) {
    SpriteSync<Sprite> sync{world};
    std::vector<Sprite> sprites;
    Dice dice{1, 0};
    std::uint64_t tag = 0;
    for (int frame = 0; frame < 2000; ++frame) {
        if (sprites.size() < 24) {
            Sprite& added = *sprites.insert(sprites.begin() + dice.below(sprites.size() + 1),
                                            Sprite{tagged(++tag)});
            sync.attach(added, def_for(added));
        }
        stir(sprites, dice);
        if (frame % 50 == 0) {
            const Snapshot saved = world.snapshot();
            sync.advance(0.05);
            std::ranges::reverse(sprites);
            world.restore(saved);
        }
        if (frame % 50 == 25) roll_back_across_edits(sync, sprites, dice);
        sync.advance(0.02);

        ASSERT_EQ(world.body_count(), sprites.size()) << frame;
        for (const Sprite& sprite : sprites) {
            ASSERT_TRUE(has_own_body(world, sprite, sprite.body.id())) << frame;
            ASSERT_EQ(sync.sprite(sprite.body.id()), &sprite) << frame;
        }
    }
}

TEST_P(MovingInMemory, EverySpriteOfAVectorKeepsItsOwnBody) {
    play_with_a_vector<Movable>(weightless_world());
}

TEST_P(MovingInMemory, SoDoesOneThatAVectorMovesByCopying) {
    play_with_a_vector<CopyOnly>(weightless_world());
}

template <class Sprite>
void expect_copies_have_no_body(World world) {
    SpriteSync<Sprite> sync{world};
    auto original = std::make_unique<Sprite>(Sprite{tagged(1)});
    const BodyId body = sync.attach(*original);
    Sprite twin = *original;
    const Sprite kept = *original;
    EXPECT_FALSE(twin.body || kept.body);
    EXPECT_NE(sync.attach(twin), body);
    EXPECT_EQ(original->body.id(), body);
    sync.advance(0.02);
    original.reset();
    EXPECT_EQ(world.bodies(), std::vector{twin.body.id()});
    twin.body.remove();
    EXPECT_EQ(world.body_count(), 0U);
}

TEST_P(MovingInMemory, ACopyHasNoBodyUntilItIsGivenOne) {
    expect_copies_have_no_body<Movable>(new_world());
    expect_copies_have_no_body<CopyOnly>(new_world());
}

TEST_P(MovingInMemory, ASpriteMayBeAttachedBeforeItIsCopiedIntoItsVector) {
    World world = weightless_world();
    SpriteSync<Movable> sync{world};
    std::vector<Movable> sprites;
    for (std::uint64_t tag = 1; tag <= 5; ++tag) {
        Movable sprite{tagged(tag)};
        sync.attach(sprite, def_for(sprite));
        sprites.push_back(sprite);
    }
    sync.advance(0.02);
    for (const Movable& sprite : sprites)
        EXPECT_TRUE(has_own_body(world, sprite, sprite.body.id()));
}

TEST_P(MovingInMemory, AHandlerMayEraseTheSpriteThatAnEventLeadsTo) {
    std::vector<Movable> coins(3);  // They outlive the world.
    World world = new_world();
    const BodyId floor = add_floor(world);
    SpriteSync<Movable> sync{world};
    for (std::uint64_t i = 0; i < 3; ++i) {
        coins[i].at = {50 * static_cast<float>(i), i == 0 ? 380.0F : -5000};
        coins[i].tag = i;
        sync.attach(coins[i]);
    }
    world.on_begin(1, 1, [&](const ContactEvent& event) {
        coins.erase(coins.begin() + (sync.sprite(event.other(floor)) - coins.data()));
    });
    run_seconds(world, 1);
    ASSERT_EQ(coins.size(), 2U);
    EXPECT_EQ(coins[0].tag, 1U);
    EXPECT_EQ(coins[0].at, world.position(coins[0].body.id()));
}

TEST_P(MovingInMemory, ABodyThatARestoreBringsBackIsAttachedAgain) {
    World world = weightless_world();
    SpriteSync<Movable> sync{world};
    std::vector<Movable> sprites{{tagged(3)}};
    const BodyId body = sync.attach(sprites[0], def_for(sprites[0]));
    const Snapshot saved = world.snapshot();
    sprites.clear();
    world.restore(saved);
    sync.reattach(sprites.emplace_back(Movable{tagged(3)}), body);
    sprites.reserve(100);
    world.step();
    EXPECT_TRUE(has_own_body(world, sprites[0], sprites[0].body.id()));
}

TEST_P(MovingInMemory, ADerivedSpriteWithNoMoveKeepsItsBodyInTheSyncOfItsBase) {
    struct Derived : Movable {
        virtual ~Derived() = default;
    };
    World world = weightless_world();
    SpriteSync<Movable> sync{world};
    std::vector<Derived> sprites(2);
    static_cast<Tagged&>(sprites[1]) = tagged(3);
    const BodyId body = sync.attach(sprites[1], def_for(sprites[1]));
    sprites.reserve(100);
    sprites.erase(sprites.begin());
    world.step();
    EXPECT_EQ(sync.sprite(body), sprites.data());
    EXPECT_TRUE(has_own_body(world, sprites[0], sprites[0].body.id()));
}

TEST_P(MovingInMemory, APoolThatSwapsAndPopsIsKnownByIndex) {
    using Pool = std::vector<Tagged>;
    World world = weightless_world();
    Pool pool;
    KeyedSync<Pool, std::size_t, ElementTraits<Pool, std::size_t>> sync{world, pool};
    Dice dice{2, 0};
    for (std::uint64_t tag = 0; tag < 500; ++tag) {
        pool.push_back(tagged(tag));
        sync.add(pool.size() - 1, def_for(pool.back()));
        if (pool.size() > 20) {
            const std::size_t gone = dice.below(pool.size());
            sync.remove(gone);
            pool[gone] = pool.back();
            pool.pop_back();
            sync.rename(pool.size(), gone);
        }
        sync.advance(0.02);
        ASSERT_EQ(world.body_count(), pool.size());
        for (std::size_t i = 0; i < pool.size(); ++i) {
            ASSERT_TRUE(has_own_body(world, pool[i], sync.body(i)));
            ASSERT_EQ(sync.key(sync.body(i)), i);
        }
    }
    EXPECT_ERROR(sync.add(0), "already");
    EXPECT_ERROR(sync.sprite(99), "no body");
}

}  // namespace
}  // namespace thud::test
