#include <thud/compare.hpp>
#include <thud/scene.hpp>

namespace thud {
namespace {

class ScenePlaythrough final : public Playthrough {
public:
    ScenePlaythrough(const Scene& scene, const Backend& backend)
        : player_(scene, World(scene.world.config, backend)) {}

    World& world() override { return player_.world(); }
    void step() override { player_.step(); }

    [[nodiscard]] std::string name(BodyId body) const override {
        const std::string& given = player_.body_of(body).name;
        return given.empty() ? Playthrough::name(body) : given;
    }

private:
    ScenePlayer player_;
};

}  // namespace

Comparison compare(const Scene& scene, std::span<const Backend> backends,
                   const CompareOptions& options) {
    // After a switch every run would be on one engine, and only their pasts would be compared.
    Scene played = scene;
    const std::size_t switches = std::erase_if(played.actions, [](const SceneAction& action) {
        return action.type == SceneAction::Type::switch_backend;
    });
    const auto start = [&](const Backend& backend) {
        return std::make_unique<ScenePlaythrough>(played, backend);
    };
    Comparison comparison = compare(start, backends, options);
    if (switches > 0) {
        comparison.notes.emplace_back(
            "The scene's switch actions were left out, so that each run stays on its own backend.");
    }
    return comparison;
}

}  // namespace thud
