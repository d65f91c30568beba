#include "benchmarks/sync_runners.hpp"

#include <thud/thud.h>
#include <thud/thud.hpp>

namespace thud::benchmark {
namespace {

/// Bodies are made in the order of their sprites, so their indices are places in the swarm.
std::vector<IdPair> pairs_by_index(const World& world, std::ptrdiff_t open_contacts) {
    std::vector<IdPair> found;
    for (const BodyContact& contact : world.contacts())
        found.push_back({contact.a.index, contact.b.index});
    if (std::ssize(found) != open_contacts) throw Error("the events do not add up");
    return found;
}

Fit fit_of(const SwarmSprite& sprite) {
    return sprite.round ? Fit::inscribed_circle : Fit::rectangle;
}

/// A sprite with a member added. Every runner here has the game move sprites of such a type.
template <class Member>
struct With : SwarmSprite {
    Member body{};
};

template <class Sprite>
struct CentredTraits {
    static Vec2 position(const Sprite& sprite) { return sprite.position; }
    static void set_position(Sprite& sprite, Vec2 position) { sprite.position = position; }
    static Vec2 size(const Sprite& sprite) { return sprite.size; }
};

/// Keeps the game's own sprites, which follow the swarm's outside the timed step.
template <class Member>
class OwnSprites : public PairFinder {
public:
    explicit OwnSprites(const Swarm& swarm) : swarm_(swarm) {
        for (const SwarmSprite& sprite : swarm.sprites) sprites.push_back({sprite});
    }

    void prepare() override {
        for (std::size_t i = 0; i < sprites.size(); ++i)
            sprites[i].position = swarm_.sprites[i].position;
    }

    std::vector<With<Member>> sprites;
    std::ptrdiff_t open_contacts = 0;

private:
    const Swarm& swarm_;
};

enum class Tie : std::uint8_t { address, member, key, calls };

template <Tie How, class Member>
class CppFinder final : public OwnSprites<Member> {
public:
    explicit CppFinder(const Swarm& swarm) : OwnSprites<Member>(swarm) {
        const BodyDef def{.motion = Motion::kinematic};
        for (std::size_t i = 0; i < this->sprites.size(); ++i) {
            Sprite& sprite = this->sprites[i];
            if constexpr (How == Tie::address) sync_.add(sprite, fit_of(sprite), def);
            if constexpr (How == Tie::member) sync_.attach(sprite, fit_of(sprite), def);
            if constexpr (How == Tie::key) keyed_.add(i, fit_of(sprite), def);
            if constexpr (How == Tie::calls) {
                sprite.body =
                    world_.create({.motion = Motion::kinematic,
                                   .shape = sprite.round ? Shape::circle(sprite.size.x / 2)
                                                         : Shape::box(sprite.size),
                                   .position = sprite.position});
            }
        }
    }

    void step() override {
        if constexpr (How == Tie::calls) {
            for (const Sprite& sprite : this->sprites) world_.move_to(sprite.body, sprite.position);
        }
        world_.advance(world_.step_seconds());
        for (const ContactEvent& event : world_.events())
            this->open_contacts += event.began() ? 1 : -1;
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override {
        return pairs_by_index(world_, this->open_contacts);
    }

private:
    using Sprite = With<Member>;
    using Pool = std::vector<Sprite>;
    using ByIndex = detail::ForwardedTraits<Keyed<Pool, std::size_t>, detail::Subscript, Sprite,
                                            CentredTraits<Sprite>>;

    World world_ = make_world();
    SpriteSync<Sprite, CentredTraits<Sprite>> sync_{world_};
    KeyedSync<Pool, std::size_t, ByIndex> keyed_{world_, this->sprites};
};

void check(ThudStatus status) {
    if (status != THUD_OK) throw Error(thud_last_error());
}

class CFinder final : public OwnSprites<ThudBody> {
public:
    CFinder(const Swarm& swarm, bool synced) : OwnSprites(swarm), synced_(synced) {
        check(thud_create_world(nullptr, &world_));
        ThudSpriteLayout layout = thud_default_layout(sizeof(With<ThudBody>), sizeof(SwarmSprite));
        layout.x = THUD_FLOAT(SwarmSprite, position.x);
        layout.y = THUD_FLOAT(SwarmSprite, position.y);
        layout.width = THUD_FLOAT(SwarmSprite, size.x);
        layout.height = THUD_FLOAT(SwarmSprite, size.y);
        check(thud_create_sync(world_, &layout, &sync_));
        for (With<ThudBody>& sprite : sprites) add(sprite);
    }
    ~CFinder() override { thud_destroy_world(world_); }

    void step() override {
        constexpr double frame = 1.0 / 60;
        if (synced_) {
            check(thud_sync_advance(sync_, sprites.data(), sprites.size(), frame));
        } else {
            for (const With<ThudBody>& sprite : sprites)
                check(thud_move_to(world_, sprite.body, {sprite.position.x, sprite.position.y}));
            check(thud_advance(world_, frame, nullptr));
        }
        const ThudContactEvent* events = nullptr;
        std::size_t count = 0;
        check(thud_events(world_, &events, &count));
        for (const ThudContactEvent& event : std::span{events, count})
            open_contacts += event.began ? 1 : -1;
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override {
        const ThudContact* contacts = nullptr;
        std::size_t count = 0;
        check(thud_contacts(world_, &contacts, &count));
        std::vector<IdPair> found;
        for (const ThudContact& contact : std::span{contacts, count})
            found.push_back({contact.a.index, contact.b.index});
        if (std::ssize(found) != open_contacts) throw Error("the events do not add up");
        return found;
    }

private:
    void add(With<ThudBody>& sprite) const {
        ThudBodyDef def = thud_default_body();
        def.motion = THUD_KINEMATIC;
        if (synced_) {
            check(
                thud_sync_attach(sync_, &sprite, static_cast<std::int32_t>(fit_of(sprite)), &def));
            return;
        }
        def.shape =
            sprite.round ? thud_circle(sprite.size.x / 2) : thud_box(sprite.size.x, sprite.size.y);
        def.position = {sprite.position.x, sprite.position.y};
        check(thud_create_body(world_, &def, &sprite.body));
    }

    bool synced_;
    ThudWorld world_{};
    ThudSync sync_{};
};

}  // namespace

std::vector<Runner> sync_runners(bool assertions) {
    std::vector<Runner> runners;
    const auto add = [&](const char* name, const char* settings, auto make) {
        runners.push_back({name, "-", std::string("native, with ") + settings, assertions});
        runners.back().find_pairs = make;
    };
    add("sync-address", "SpriteSync::add",
        [](Swarm& swarm) { return std::make_unique<CppFinder<Tie::address, BodyId>>(swarm); });
    add("sync-vector", "SpriteSync::attach",
        [](Swarm& swarm) { return std::make_unique<CppFinder<Tie::member, SpriteBody>>(swarm); });
    add("sync-keyed", "KeyedSync",
        [](Swarm& swarm) { return std::make_unique<CppFinder<Tie::key, BodyId>>(swarm); });
    add("sync-c", "thud_sync_advance",
        [](Swarm& swarm) { return std::make_unique<CFinder>(swarm, true); });
    add("calls-cpp", "World::move_to for each sprite",
        [](Swarm& swarm) { return std::make_unique<CppFinder<Tie::calls, BodyId>>(swarm); });
    add("calls-c", "thud_move_to for each sprite",
        [](Swarm& swarm) { return std::make_unique<CFinder>(swarm, false); });
    return runners;
}

}  // namespace thud::benchmark
