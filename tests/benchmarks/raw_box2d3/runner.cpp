#include "benchmarks/raw_box2d3/engine.hpp"

namespace thud::benchmark {
namespace v3 {
namespace {

struct Settings {
    int substeps = 4;
    int contact_hertz = 30;
};

class Box2d3Simulation final : public Simulation {
public:
    Box2d3Simulation(const Scene& scene, const Settings& settings)
        : scene_(scene), substeps_(settings.substeps) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = {0, -gravity};
        def.enableSleep = scene.sleep;
        def.contactHertz = static_cast<float>(settings.contact_hertz);
        world_ = b2CreateWorld(&def);
        for (const SceneBody& body : scene.bodies) bodies_.push_back(add(body));
    }

    ~Box2d3Simulation() override { b2DestroyWorld(world_); }

    void step() override { b2World_Step(world_, step_seconds, substeps_); }

    void respawn(std::size_t body) override {
        b2DestroyBody(bodies_[body]);
        bodies_[body] = add(scene_.bodies[body]);
    }

    [[nodiscard]] Pose pose(std::size_t body) const override { return pose_of(bodies_[body]); }

private:
    b2BodyId add(const SceneBody& body) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = type_of(body.motion);
        def.position = {body.position.x, body.position.y};
        def.angularVelocity = body.spin;
        const b2BodyId made = b2CreateBody(world_, &def);

        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = body.density;
        shape.material.friction = friction;
        if (body.radius > 0) {
            const b2Circle circle{{0, 0}, body.radius};
            b2CreateCircleShape(made, &shape, &circle);
        } else {
            const b2Polygon box = b2MakeOffsetBox(body.half_size.x, body.half_size.y,
                                                  {body.offset.x, body.offset.y}, b2Rot_identity);
            b2CreatePolygonShape(made, &shape, &box);
        }
        return made;
    }

    const Scene& scene_;
    int substeps_;
    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

/// The bare tree and the game's own test, which is faster than any use of a world.
class Box2d3PairFinder final : public PairFinder {
public:
    explicit Box2d3PairFinder(const Swarm& swarm) : sprites_(swarm.sprites) {
        for (const SwarmSprite& sprite : sprites_) {
            const Bounds fat = grown(sprite.bounds(), margin);
            leaves_.push_back(
                {fat, b2DynamicTree_CreateProxy(&tree_, box_of(fat), 1, leaves_.size())});
        }
        b2DynamicTree_Rebuild(&tree_, true);
    }

    ~Box2d3PairFinder() override { b2DynamicTree_Destroy(&tree_); }

    void step() override {
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            if (contains(leaves_[i].fat, sprites_[i].bounds())) continue;
            leaves_[i].fat = grown(sprites_[i].bounds(), margin);
            b2DynamicTree_EnlargeProxy(&tree_, leaves_[i].proxy, box_of(leaves_[i].fat));
        }
        b2DynamicTree_Rebuild(&tree_, false);
        pairs_.clear();
        for (searcher_ = 0; searcher_ < sprites_.size(); ++searcher_) {
            b2DynamicTree_Query(&tree_, box_of(sprites_[searcher_].bounds()), 1, test, this);
        }
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override { return pairs_; }

private:
    static constexpr float margin = 8;

    struct Leaf {
        Bounds fat;
        int proxy = 0;
    };

    static b2AABB box_of(const Bounds& box) {
        return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
    }

    static bool test(int /*proxy*/, std::uint64_t other, void* context) {
        auto& self = *static_cast<Box2d3PairFinder*>(context);
        if (other > self.searcher_ &&
            overlap(self.sprites_[self.searcher_], self.sprites_[other])) {
            self.pairs_.push_back({self.searcher_, static_cast<std::uint32_t>(other)});
        }
        return true;
    }

    const std::vector<SwarmSprite>& sprites_;

#if THUD_BOX2D_3_2
    b2DynamicTree tree_ = b2DynamicTree_Create(16);
#else
    b2DynamicTree tree_ = b2DynamicTree_Create();
#endif

    std::vector<Leaf> leaves_;
    std::uint32_t searcher_ = 0;
    std::vector<IdPair> pairs_;
};

Runner runner_with(const char* name, const Settings& settings) {
    return {.name = name,
            .version = THUD_ENGINE_VERSION,
            .settings = std::to_string(settings.substeps) + " substeps, " +
                        std::to_string(settings.contact_hertz) + " Hz contacts, continuous on",
            .assertions = THUD_ENGINE_ASSERTS != 0,
            .simulate = [settings](const Scene& scene, int /*threads*/) {
                return std::make_unique<Box2d3Simulation>(scene, settings);
            }};
}

}  // namespace
}  // namespace v3

std::vector<Runner> box2d3_runners(const Tuning& tuning) {
    Runner raw = v3::runner_with("raw-box2d3", {});
    raw.settings += "; swarms: the bare tree";
    raw.play = v3::raw_game;
    raw.rolls_back = THUD_BOX2D_3_2 != 0;
    raw.find_pairs = [](const Swarm& swarm) {
        return std::make_unique<v3::Box2d3PairFinder>(swarm);
    };
    const auto substeps = static_cast<int>(tuning.at("substeps"));
    // The stiffest that it allows: an eighth of the rate of substeps.
    return {raw, v3::runner_with("matched-box2d3", {substeps, 15 * substeps / 2})};
}

}  // namespace thud::benchmark
