#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <thud/color.hpp>
#include <thud/config_file.hpp>
#include <thud/pixel_mask.hpp>
#include <thud/world.hpp>

// Link thud::files to use this header.
namespace thud {

class TiledMap;
struct MapOptions;

/// A `[[body]]` table.
struct SceneBody {
    /// Unique in its scene. The file's Nth body is `body-N` unless it has a name.
    std::string name{};
    /// Its shape is already anchored, offset and scaled.
    BodyDef def{};
    /// As the file gave it, so that a picture can be mirrored with the shape.
    Vec2 scale{1, 1};
    /// The picture to stretch over the shape's frame; empty if there is none.
    std::filesystem::path image{};
    /// The frame of that picture to use. Unset, all of it.
    std::optional<PixelRect> region{};
    std::optional<Color> color{};
    /// `FILE:LINE`, for messages.
    std::string origin{};
};

/// A `[[joint]]` table.
struct SceneJoint {
    /// Unique among its scene's joints, or empty.
    std::string name{};
    /// Its two handles are null.
    JointDef def{};
    /// Indices into `Scene::bodies`. With no base, the body is tied to the world.
    std::size_t body = 0;
    std::optional<std::size_t> base{};
    /// `FILE:LINE`, for messages.
    std::string origin{};
};

/// An `[[action]]` table: scripted input.
struct SceneAction {
    enum class Type : std::uint8_t {
        destroy,
        disable,
        enable,
        teleport,
        velocity,
        drag,
        release,
        switch_backend,
        length,
        motor
    };

    /// In seconds. It is applied before the first step that starts at or after this time.
    double at = 0;
    Type type = Type::destroy;
    /// An index into `Scene::bodies`. `switch_backend`, `length` and `motor` have none.
    std::size_t body = 0;
    /// The position for `teleport` or `drag`, in pixels, or the px/s for `velocity`.
    Vec2 to{};
    /// For `switch_backend`: the backend's name.
    std::string backend{};
    /// `FILE:LINE`, for messages.
    std::string origin{};
    /// For `length` and `motor`: an index into `Scene::joints`, and what to set.
    std::size_t joint = 0;
    float length = 0;
    Motor motor{};

    [[nodiscard]] bool acts_on_joint() const { return type == Type::length || type == Type::motor; }
    [[nodiscard]] bool acts_on_body() const {
        return type != Type::switch_backend && !acts_on_joint();
    }
};

/// A `[[map]]` table.
struct SceneMap {
    /// Its handles are null; `ScenePlayer::ids` has them.
    std::shared_ptr<const TiledMap> map{};
    /// Where its bodies start in `Scene::bodies`.
    std::size_t first_body = 0;
};

/// A scene file as plain data. It refers to no world, so any number of players can share it.
struct Scene {
    /// The `[world]` table, with `THUD_BACKEND` applied.
    LayeredConfig world{};
    /// In the order of the file, then those of its maps.
    std::vector<SceneBody> bodies{};
    std::vector<SceneMap> maps{};
    std::vector<SceneJoint> joints{};
    /// By time, then in the order of the file.
    std::vector<SceneAction> actions{};
    /// The files that the scene names, such as its images, each once.
    std::vector<std::filesystem::path> files{};
    /// What its maps passed over, each as `FILE:LINE: cause`.
    std::vector<std::string> warnings{};
};

/// What to lay over a scene as it is read.
struct SceneOverrides {
    /// As for `load_scene_with_config`; empty for none.
    std::filesystem::path config{};
    /// Called with the options of each map, before that is read.
    std::function<void(MapOptions&)> edit_map_options{};
};

/// Reads and checks a scene file, or a map in place of one. Throws as `load_config` does.
[[nodiscard]] Scene load_scene(const std::filesystem::path& path,
                               std::span<const BackendSchema> own_backends = {});
/// The same, with `config` laid over its `[world]` before anything that depends on `y_axis` is
/// read.
[[nodiscard]] Scene load_scene_with_config(const std::filesystem::path& path,
                                           const std::filesystem::path& config,
                                           std::span<const BackendSchema> own_backends = {});

[[nodiscard]] Scene load_scene_with_overrides(const std::filesystem::path& path,
                                              const SceneOverrides& overrides,
                                              std::span<const BackendSchema> own_backends = {});

/// The fewest steps that last `seconds`. Throws `Error` unless that is from 0 to 1e9 seconds.
[[nodiscard]] std::uint64_t steps_in(double seconds, const Config& config);

/// Builds a scene in a world, and plays its actions as the world steps:
/// `ScenePlayer player{scene, make_world(scene.world.config)}`.
class ScenePlayer {
public:
    /// Throws `Error`, naming its line, if the world refuses a body or a joint, or does not know
    /// a backend that an action switches to.
    ScenePlayer(Scene scene, World world);

    /// Applies the actions that are due, then runs one step. If the world refuses an action, throws
    /// `Error` naming its line, and the next call carries on after that action.
    void step();

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The player owns it. Edit it freely, but step it through `step`, or actions will come late.
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }

    /// One for each of `scene().bodies`. That of a destroyed body is stale.
    [[nodiscard]] std::span<const BodyId> body_ids() const { return ids_; }
    /// Throws `Error` if no body has that name.
    [[nodiscard]] BodyId body_id(std::string_view name) const;
    /// Also for a destroyed body. Throws `Error` for a handle that is not one of `body_ids`.
    [[nodiscard]] const SceneBody& body_of(BodyId id) const;
    /// Stale if the joint has been destroyed. Throws `Error` if no joint has that name.
    [[nodiscard]] JointId joint_id(std::string_view name) const;

private:
    void create_joints();
    void apply(const SceneAction& action);

    Scene scene_;
    World world_;
    std::vector<BodyId> ids_;
    std::vector<JointId> joint_ids_;
    std::unordered_map<BodyId, std::size_t> index_by_id_;
    std::size_t next_action_ = 0;
};

}  // namespace thud
