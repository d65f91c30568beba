#pragma once

#include <memory>
#include <optional>
#include <string>

#include "../picture/renderer.hpp"
#include "../scene_options.hpp"
#include "file_watch.hpp"
#include "hand.hpp"

namespace thud::command {

/// A scene being played by hand. Once it has started, a failure becomes `error()` and the scene
/// that was playing stays.
class Session {
public:
    /// Throws `Error` if the scene cannot be read or built.
    explicit Session(SceneOptions options);

    /// Returns false if it failed.
    bool step();
    /// Reads the files again and starts from step 0; with the last good scene, if they are broken.
    void restart();
    /// Restarts if a file of the scene has been edited and is sound. Returns whether one was
    /// edited.
    bool follow_edits();
    /// Carries on with the next backend that can play the scene, which then outlasts restarts.
    void switch_to_next_backend();

    [[nodiscard]] const ScenePlayer& player() const { return play_->player; }
    [[nodiscard]] World& world() { return play_->player.world(); }
    [[nodiscard]] const World& world() const { return play_->player.world(); }
    [[nodiscard]] const Renderer& renderer() const { return play_->renderer; }
    [[nodiscard]] Hand& hand() { return play_->hand; }
    [[nodiscard]] const Hand& hand() const { return play_->hand; }

    [[nodiscard]] std::string file_name() const;
    /// Empty if all is well.
    [[nodiscard]] const std::string& error() const;

private:
    /// All that a restart replaces.
    struct Play {
        explicit Play(const Scene& scene);

        Renderer renderer;
        ScenePlayer player;
        Hand hand;
    };

    void start(Scene scene);
    bool reload();

    SceneOptions options_;
    FileWatch watch_;
    std::unique_ptr<Play> play_;
    /// The backend that the user switched to.
    std::optional<std::string> backend_;
    /// Stays until the files are mended.
    std::string file_error_;
    /// Stays until the next restart or switch.
    std::string play_error_;
};

}  // namespace thud::command
