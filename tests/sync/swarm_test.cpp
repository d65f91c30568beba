// Crowds of hand-moved sprites take shortcuts, which must change nothing.

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <tuple>
#include <utility>

#include <thud/geometry/collide.hpp>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Swarm);

/// A sprite that can be scaled is always read in full.
struct ScaledTraits : SpriteTraits<Sprite> {
    static Vec2 scale(const Sprite& /*sprite*/) { return {1, 1}; }
};

/// Two with the same seed do the same things.
template <class Traits>
class Crowd {
public:
    Crowd(World& world, bool with_sensors) : sync_(world), sprites_(120), strides_(120) {
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            sprites_[i] = {.position = point(120), .size = Vec2{20, 20} + point(12)};
            strides_[i] = point(3);
            add(i, with_sensors && i % 20 == 1);
        }
    }

    /// In some frames only a few move, which the broad phase treats differently.
    void play_frame() {
        const bool few = one_in(4);
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            if (i % 20 != 0 && (few ? one_in(10) : !one_in(10)))
                sprites_[i].position += strides_[i];
            if (one_in(40)) edit(i);
        }
        sync_.advance(one_in(2) ? 1.0 / 60 : static_cast<double>(random_() % 40) / 1000);
    }

    [[nodiscard]] const std::vector<Sprite>& sprites() const { return sprites_; }
    [[nodiscard]] BodyId body(std::size_t i) const { return sync_.body(sprites_[i]); }

private:
    bool one_in(unsigned count) { return random_() % count == 0; }

    Vec2 point(float reach) {
        const auto number = [&] { return static_cast<float>(random_() % 2001) / 1000 - 1; };
        return Vec2{number(), number()} * reach;
    }

    void add(std::size_t i, bool sensor) {
        sync_.add(sprites_[i], i % 2 == 0 ? Fit::rectangle : Fit::inscribed_circle,
                  {.motion = i % 20 == 0 ? Motion::fixed : Motion::kinematic, .sensor = sensor});
    }

    void edit(std::size_t i) {
        World& world = sync_.world();
        const unsigned choice = random_() % 8;
        if (choice == 0) sprites_[i].position = point(120);
        if (choice == 1) sprites_[i].size = Vec2{20, 20} + point(12);
        if (choice == 2) sprites_[i].degrees = 45 * static_cast<float>(random_() % 8);
        if (choice == 3) world.set_enabled(body(i), !world.enabled(body(i)));
        if (choice == 4) world.teleport(body(i), point(120));
        if (choice == 5) {
            world.destroy(body(i));
            add(i, false);
        }
        if (world.motion(body(i)) == Motion::fixed) return;
        if (choice == 6) world.set_velocity(body(i), point(100));
        if (choice == 7) world.move_to(body(i), sprites_[i].position + point(2));
    }

    std::mt19937 random_{5};
    SpriteSync<Sprite, Traits> sync_;
    std::vector<Sprite> sprites_;
    std::vector<Vec2> strides_;
};

auto summary_of(std::span<const ContactEvent> events) {
    std::vector<std::tuple<bool, BodyId, BodyId, float>> summary;
    for (const ContactEvent& event : events) {
        summary.emplace_back(event.began(), event.a, event.b, event.approach_speed);
    }
    return summary;
}

TEST_P(Swarm, MovesAndMeetsAsOneThatTakesNoShortcuts) {
    // A dynamic body starts the simulator, which then has to be told of every solid's move.
    World quick = weightless_world();
    World plain = weightless_world();
    quick.create({.motion = Motion::fixed});
    plain.create(ball_at({1e5F, 0}));
    Crowd<SpriteTraits<Sprite>> quick_crowd{quick, false};
    Crowd<ScaledTraits> plain_crowd{plain, false};

    std::size_t event_count = 0;
    std::map<BodyId, Pose> drawn;
    for (int frame = 0; frame < 100; ++frame) {
        SCOPED_TRACE(frame);
        quick_crowd.play_frame();
        plain_crowd.play_frame();
        for (std::size_t i = 0; i < quick_crowd.sprites().size(); ++i) {
            const BodyId body = quick_crowd.body(i);
            ASSERT_EQ(body, plain_crowd.body(i));
            ASSERT_EQ(quick.pose(body), plain.pose(body)) << i;
            ASSERT_EQ(quick.drawn_pose(body), plain.drawn_pose(body)) << i;
            ASSERT_EQ(quick.velocity(body), plain.velocity(body)) << i;
            // The other world also lists bodies that only the simulator saw move.
            const auto listed = std::ranges::count(quick.moved(), body);
            ASSERT_LE(listed, std::ranges::count(plain.moved(), body));
            Pose& last_drawn = drawn.try_emplace(body, quick.drawn_pose(body)).first->second;
            if (std::exchange(last_drawn, quick.drawn_pose(body)) != quick.drawn_pose(body)) {
                ASSERT_EQ(listed, 1) << i;
            }
            ASSERT_EQ(quick_crowd.sprites()[i].position, plain_crowd.sprites()[i].position) << i;
        }
        ASSERT_EQ(summary_of(quick.events()), summary_of(plain.events()));
        event_count += quick.events().size();
    }
    EXPECT_GT(event_count, 1000U);
}

TEST_P(Swarm, HasTheContactsThatADoubleLoopFinds) {
    World world = weightless_world();
    Crowd<SpriteTraits<Sprite>> crowd{world, true};
    std::size_t pair_count = 0;
    for (int frame = 0; frame < 60; ++frame) {
        crowd.play_frame();
        if (frame % 4 != 0) continue;
        // This ends the contacts of bodies that only passed each other, and tests no other pair.
        world.detect();
        world.detect();
        std::set<std::pair<BodyId, BodyId>> found;
        for (const BodyContact& contact : world.contacts()) found.emplace(contact.a, contact.b);
        const std::vector<BodyId> bodies = world.bodies();
        for (auto a = bodies.begin(); a != bodies.end(); ++a) {
            for (auto b = a + 1; b != bodies.end(); ++b) {
                const bool moves =
                    world.motion(*a) != Motion::fixed || world.motion(*b) != Motion::fixed;
                const bool expected = moves && world.overlaps(*a, *b);
                ASSERT_EQ(found.contains({*a, *b}), expected) << "frame " << frame;
                pair_count += expected ? 1 : 0;
            }
        }
    }
    EXPECT_GT(pair_count, 1000U);
}

TEST(UprightShapes, OverlapAsTheirConvexPiecesDo) {
    // On whole pixels, so that many only touch.
    std::mt19937 random{3};
    const auto whole = [&](unsigned low, unsigned count) {
        return static_cast<float>(low + random() % count);
    };
    const auto any_shape = [&] {
        const Shape shape = random() % 2 == 0   ? Shape::box({2 * whole(1, 4), 2 * whole(1, 4)})
                            : random() % 4 == 0 ? Shape::point()
                                                : Shape::circle(whole(1, 5));
        return shape.moved({whole(0, 3), whole(0, 3)});
    };
    const auto any_pose = [&] {
        return Pose{{whole(0, 12), whole(0, 12)}, {random() % 2 == 0 ? 1.0F : -1.0F, 0}};
    };
    int hits = 0;
    for (int test = 0; test < 20'000; ++test) {
        const PosedShape a{any_shape(), any_pose()};
        const PosedShape b{any_shape(), any_pose()};
        const bool expected = overlaps(a.shape().pieces()[0].view(), b.shape().pieces()[0].view(),
                                       to_local(a.pose(), b.pose()));
        ASSERT_EQ(overlaps(a, b), expected) << test;
        hits += expected ? 1 : 0;
    }
    EXPECT_GT(hits, 4000);
}

}  // namespace
}  // namespace thud::test
