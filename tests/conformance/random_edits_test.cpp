#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "conformance/world_state.hpp"
#include "support/invariants.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(RandomEdits);

/// Makes, edits and destroys bodies in a small, crowded room.
class Meddler {
public:
    Meddler(World& world, std::uint32_t seed) : world_(world), random_(seed) {
        add_floor(world_);
        for (int body = 0; body < 12; ++body) create();
    }

    void play_frame() {
        for (int edits = below(4); edits > 0; --edits) edit();
        const int way = below(8);
        if (way == 0) {
            world_.detect();
        } else if (way == 1) {
            world_.advance(between(0, 0.06F));
        } else {
            world_.step();
        }
    }

private:
    // The standard's distributions differ between libraries; its generators do not.
    int below(std::size_t count) { return static_cast<int>(random_() % count); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(10'000)) / 10'000;
    }

    Vec2 place() { return {between(-80, 80), between(floor_top - 120, floor_top)}; }
    Motion motion() { return below(2) == 0 ? Motion::dynamic : static_cast<Motion>(below(3)); }

    Shape shape() {
        const Vec2 size{between(8, 40), between(8, 40)};
        switch (below(4)) {
            case 0:
                return Shape::circle(size.x / 2);
            case 1:
                return Shape::polygon({{0, 0}, {size.x, 0}, {0, size.y}});
            case 2:
                return Shape::capsule({0, 0}, {size.x, 0}, size.y / 4);
            default:
                return Shape::box(size);
        }
    }

    void create() {
        world_.create({.motion = motion(),
                       .shape = shape(),
                       .position = place(),
                       .angle = degrees(between(-180, 180)),
                       .restitution = between(0, 0.6F),
                       .sensor = below(6) == 0});
    }

    void edit() {
        const std::vector<BodyId> bodies = world_.bodies();
        if (bodies.size() < 10) create();
        const BodyId body = bodies[1 + below(bodies.size() - 1)];
        switch (below(10)) {
            case 0:
                create();
                break;
            case 1:
                world_.destroy(body);
                break;
            case 2:
                world_.teleport(body, place());
                break;
            case 3:
                world_.set_enabled(body, below(3) != 0);
                break;
            case 4:
                world_.set_filter(body, {.group = below(4) / 3});
                break;
            case 5:
                world_.set_sensor(body, below(4) == 0);
                break;
            case 6:
                world_.set_shape(body, shape());
                break;
            case 7:
                world_.set_motion(body, motion());
                break;
            default:
                shove(body);
        }
    }

    void shove(BodyId body) {
        const Vec2 push{between(-5, 5), between(-5, 5)};
        if (world_.motion(body) == Motion::kinematic) {
            world_.move_to(body, world_.position(body) + push);
        } else if (world_.motion(body) == Motion::dynamic) {
            world_.apply_impulse(body, push * (40 * world_.mass(body)));
        }
    }

    World& world_;
    std::mt19937 random_;
};

using Pairs = std::set<std::pair<BodyId, BodyId>>;

Pairs pairs_in_contact(const World& world) {
    Pairs pairs;
    for (const BodyContact& contact : world.contacts()) pairs.emplace(contact.a, contact.b);
    return pairs;
}

TEST_P(RandomEdits, ContactsAgreeWithAFreshLookAtTheSameBodies) {
    for (std::uint32_t seed = 11; seed <= 14; ++seed) {
        World world = new_world();
        Meddler meddler{world, seed};
        for (int frame = 1; frame <= 200 && !HasFailure(); ++frame) {
            meddler.play_frame();
            if (frame % 10 != 0) continue;
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            check_invariants(world);
            world.detect();
            const Pairs reported = pairs_in_contact(world);
            const std::vector<BodyId> bodies = world.bodies();
            World fresh = new_world();
            for (const BodyId body : bodies) fresh.create(world.definition(body));
            fresh.detect();
            for (const BodyContact& contact : fresh.contacts()) {
                if (contact.depth < 2 * tolerance().query) continue;
                EXPECT_TRUE(reported.contains({bodies[contact.a.index], bodies[contact.b.index]}))
                    << "missed an overlap of " << contact.depth;
            }
            for (const auto& [a, b] : reported) {
                EXPECT_TRUE(
                    meet(grown(world.bounds(a), world.contact_tolerance() + tolerance().query),
                         world.bounds(b)))
                    << "kept a pair that has parted";
            }
        }
    }
}

TEST_P(RandomEdits, AReplayIsIdenticalBitForBitBesideAnotherWorld) {
    const auto record = [](bool with_company) {
        World company = new_world({.pixels_per_meter = 20});
        Meddler other{company, 99};
        World world = new_world();
        Meddler meddler{world, 21};
        std::vector<std::string> states;
        for (int frame = 0; frame < 200; ++frame) {
            if (with_company) other.play_frame();
            meddler.play_frame();
            states.push_back(state_of(world));
        }
        return states;
    };
    const std::vector<std::string> first = record(false);
    const std::vector<std::string> second = record(true);
    for (std::size_t frame = 0; frame < first.size(); ++frame) {
        ASSERT_EQ(first[frame], second[frame]) << "frame " << frame;
    }
}

}  // namespace
}  // namespace thud::test
