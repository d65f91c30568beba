#include <thud/entt.hpp>

#include "sync/tagged.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(EnttBinding);

TEST_P(EnttBinding, EveryEntityKeepsItsOwnBody) {
    World world = weightless_world();
    ::entt::registry registry;
    entt::Sync<Tagged> sync{world, registry};
    Dice dice{1, 0};
    for (std::uint64_t frame = 0; frame < 2000; ++frame) {
        auto& sprites = registry.storage<Tagged>();
        if (sprites.size() < 24) {
            const ::entt::entity made = registry.create();
            registry.emplace<entt::Solid>(made,
                                          def_for(registry.emplace<Tagged>(made, tagged(frame))));
        }
        const ::entt::entity some = sprites.data()[dice.below(sprites.size())];
        if (dice.one_in(3)) registry.destroy(some);
        if (dice.one_in(7))
            registry.sort<Tagged>(
                [](const Tagged& a, const Tagged& b) { return a.tag % 13 < b.tag % 13; });
        if (dice.one_in(200)) registry.clear();
        if (frame % 50 == 0) world.restore(world.snapshot());
        sync.advance(0.02);
        ASSERT_EQ(world.body_count(), sprites.size());
        for (const auto [entity, sprite] : sprites.each()) {
            ASSERT_TRUE(has_own_body(world, sprite, sync.body(entity)));
            ASSERT_TRUE(sync.entity(sync.body(entity)) == entity);
        }
    }
}

TEST_P(EnttBinding, ABodyLastsWhileItsEntityHasBothComponents) {
    World world = new_world();
    ::entt::registry registry;
    const ::entt::entity early = registry.create();
    registry.emplace<Tagged>(early);
    registry.emplace<entt::Solid>(early);
    {
        entt::Sync<Tagged> sync{world, registry};
        EXPECT_TRUE(sync.body(early));
        registry.replace<entt::Solid>(early, BodyDef{.motion = Motion::fixed});
        EXPECT_EQ(world.motion(sync.body(early)), Motion::fixed);
        registry.remove<Tagged>(early);
        EXPECT_EQ(world.body_count(), 0U);
        registry.emplace<Tagged>(early);
        EXPECT_EQ(world.body_count(), 1U);
    }
    EXPECT_EQ(world.body_count(), 0U);
    registry.destroy(early);
}

}  // namespace
}  // namespace thud::test
