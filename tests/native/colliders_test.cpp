#include "engine/colliders.hpp"

#include <random>

#include <gmock/gmock.h>

#include "engine/contacts.hpp"

namespace thud::native {
namespace {

struct EveryPairCollides final : ContactRules {
    [[nodiscard]] bool may_collide(BodyIndex /*a*/, BodyIndex /*b*/) const override { return true; }
    [[nodiscard]] bool accepts(const ProposedContact& /*contact*/) override { return true; }
};

// Drops the contacts whose bounds have parted, as a step would.
void expect_a_contact_wherever_bounds_meet(State& state) {
    for (const Body& a : state.bodies) {
        for (const Body& b : state.bodies) {
            const IdPair pair{a.first_collider, b.first_collider};
            if (pair.a >= pair.b) continue;
            const std::uint32_t contact = state.contact_of_colliders.find(pair);
            if (meet(state.bounds[pair.a].padded, state.bounds[pair.b].padded)) {
                ASSERT_NE(contact, PairMap::absent);
            } else if (contact != PairMap::absent) {
                remove_contact(state, contact);
            }
        }
    }
}

TEST(NativeColliders, FindThePairsThatADoubleLoopDoesUnderRandomEdits) {
    EveryPairCollides rules;
    State state;
    state.rules = &rules;
    state.bodies.assign(60, {.motion = Motion::dynamic});
    std::mt19937 random(5);
    const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
    const auto reshape = [&](BodyIndex body) {
        const std::array pieces{Piece{Convex::box({}, {4 + below(12), 4 + below(12)})}};
        remove_colliders(state, body, 0);
        add_colliders(state, body, 0, pieces);
    };
    for (BodyIndex body = 0; body < state.bodies.size(); ++body) {
        state.bodies[body].center = {below(200), below(200)};
        reshape(body);
    }
    for (int round = 0; round < 300; ++round) {
        // Few edits and many are searched in different ways.
        for (int edits = round % 3 == 0 ? 50 : 4; edits > 0; --edits) {
            const auto index = static_cast<BodyIndex>(random() % state.bodies.size());
            Body& body = state.bodies[index];
            body.center = body.center + Vec2{below(13) - 6, below(13) - 6};
            fit_bounds(state, body);
            if (random() % 8 == 0) reshape(index);
        }
        find_new_contacts(state);
        ASSERT_NO_FATAL_FAILURE(expect_a_contact_wherever_bounds_meet(state)) << round;
    }
    EXPECT_GT(state.contact_of_colliders.size(), 10U);
}

TEST(ConvexStore, SharesEqualShapes) {
    ConvexStore store;
    const std::uint32_t box = store.acquire(Convex::box({}, {4, 4}));
    EXPECT_NE(store.acquire(Convex::box({}, {4, 5})), box);
    EXPECT_EQ(store.acquire(Convex::box({}, {4, 4})), box);
}

TEST(ConvexStore, KeepsEachUsersShapeUnderRandomEdits) {
    ConvexStore store;
    std::mt19937 random(9);
    std::vector<std::pair<std::uint32_t, float>> held;
    for (int edit = 0; edit < 30'000; ++edit) {
        if (held.empty() || random() % 5 < 3) {
            // More kinds than it remembers, so that some share a hash.
            const auto radius = static_cast<float>(1 + random() % 3000);
            held.emplace_back(store.acquire(Convex::circle({}, radius)), radius);
            continue;
        }
        std::swap(held[random() % held.size()], held.back());
        ASSERT_EQ(store[held.back().first].radius, held.back().second);
        store.release(held.back().first);
        held.pop_back();
    }
}

}  // namespace
}  // namespace thud::native
