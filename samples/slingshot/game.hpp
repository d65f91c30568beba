#pragma once

// The rules of the slingshot game, with no window: glass that breaks, a keg that explodes, and
// grubs that are hurt by whatever presses on them.

#include <algorithm>
#include <cstdint>
#include <list>
#include <string>
#include <utility>
#include <vector>

#include <thud/thud.hpp>

namespace slingshot {

using thud::Shape;
using thud::Vec2;

struct Thing {
    /// Also the name of its picture.
    std::string kind;
    thud::BodyId body{};
    /// Of a grub, in px/s: how much change of speed its body can absorb.
    float health = 0;
};

/// A picture that shows for a moment.
struct Puff {
    std::string kind;
    Vec2 center{};
    std::uint64_t until_step = 0;
};

class Game {
public:
    static constexpr float ground = 540;
    static constexpr Vec2 sling{130, 450};
    static constexpr float max_pull = 90;
    static constexpr float full_health = 400;

    explicit Game(thud::Config config) : world(thud::make_world(measuring(std::move(config)))) {
        world.create({.motion = thud::Motion::fixed,
                      .shape = Shape::box({3000, 60}),
                      .position = {400, ground + 30}});
        add_hut(480);
        add("keg", {.shape = Shape::box({32, 40}), .position = {620, ground - 20}});
        add_grub(680);
        add("crate", {.shape = Shape::box({40, 40}), .position = {740, ground - 20}});

        world.on_hit([this](const thud::ContactHit& hit) { light_fuses(hit); });
        world.on_step([this] { hurt_grubs(); });
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() = default;

    /// Where the stone is held when the pointer is at `pointer`.
    [[nodiscard]] static Vec2 pouch_for(Vec2 pointer) {
        return sling + thud::normalized(pointer - sling) *
                           std::min(thud::length(pointer - sling), max_pull);
    }

    void shoot(Vec2 pointer) {
        constexpr float speed_per_pixel = 11;
        const Vec2 pouch = pouch_for(pointer);
        add("stone", {.shape = Shape::circle(12),
                      .position = pouch,
                      .velocity = (sling - pouch) * speed_per_pixel,
                      .density = 6,
                      .rolling_resistance = 0.2F});
    }

    void advance(double frame_seconds) {
        world.advance(frame_seconds);
        for (const thud::BodyBreak& broken : world.broken_bodies()) {
            if (world.contains(broken.body)) vanish(broken.body, "shards");
        }
        for (const Thing& thing : things) {
            if (world.contains(thing.body) && world.position(thing.body).y > 2 * ground)
                world.destroy(thing.body);
        }
        std::erase_if(things, [&](const Thing& thing) { return !world.contains(thing.body); });
        std::erase_if(puffs,
                      [&](const Puff& puff) { return puff.until_step < world.step_count(); });
    }

    [[nodiscard]] std::ptrdiff_t count(const std::string& kind) const {
        return std::ranges::count(things, kind, &Thing::kind);
    }

    thud::World world;
    /// A list, since each body points at its thing.
    std::list<Thing> things;
    std::vector<Puff> puffs;
    float damage = 0;

private:
    static thud::Config measuring(thud::Config config) {
        config.measure_contacts = true;
        return config;
    }

    Thing& add(const std::string& kind, thud::BodyDef def) {
        Thing& thing = things.emplace_back(Thing{kind});
        def.user = &thing;
        thing.body = world.create(def);
        return thing;
    }

    void add_grub(float x) {
        add("grub",
            {.shape = Shape::circle(16), .position = {x, ground - 16}, .rolling_resistance = 0.3F})
            .health = full_health;
    }

    void add_hut(float x) {
        for (const float side : {-45.0F, 45.0F}) {
            add("glass", {.shape = Shape::box({12, 100}),
                          .position = {x + side, ground - 50},
                          .break_impulse = 1e5F});
        }
        add("plank", {.shape = Shape::box({120, 12}), .position = {x, ground - 106}});
        add("block", {.shape = Shape::box({48, 32}), .position = {x, ground - 128}, .density = 2});
        add_grub(x);
    }

    void vanish(thud::BodyId body, const std::string& picture) {
        constexpr std::uint64_t puff_steps = 20;
        puffs.push_back({picture, world.position(body), world.step_count() + puff_steps});
        world.destroy(body);
    }

    void light_fuses(const thud::ContactHit& hit) {
        constexpr float hard_knock = 150;
        for (const thud::BodyId body : {hit.a, hit.b}) {
            // An earlier hit of this step may have set it off already.
            if (hit.speed < hard_knock || !world.contains(body)) continue;
            const Thing* thing = world.user(body).as<Thing>();
            if (thing == nullptr || thing->kind != "keg") continue;
            const Vec2 center = world.position(body);
            vanish(body, "blast");
            for (const thud::ExplosionHit& caught :
                 world.explode({.center = center, .radius = 160, .impulse = 1e4F})) {
                hurt(caught.body, thud::length(caught.impulse));
            }
        }
    }

    // A blow is only a large force for a short time, so one rule covers being hit and being
    // crushed.
    void hurt_grubs() {
        constexpr float bearable_weights = 10;
        for (const Thing& thing : things) {
            if (thing.kind != "grub" || !world.contains(thing.body)) continue;
            float load = 0;
            for (const thud::BodyContact& contact : world.contacts(thing.body))
                load += world.contact_force(contact.a, contact.b);
            const float bearable =
                bearable_weights * world.mass(thing.body) * thud::length(world.gravity());
            if (load > bearable)
                hurt(thing.body, (load - bearable) * static_cast<float>(world.step_seconds()));
        }
    }

    void hurt(thud::BodyId body, float impulse) {
        auto* thing = world.user(body).as<Thing>();
        if (thing == nullptr || thing->kind != "grub") return;
        const float lost = std::min(impulse / world.mass(body), thing->health);
        thing->health -= lost;
        damage += lost;
        if (thing->health <= 0) vanish(body, "puff");
    }
};

}  // namespace slingshot
