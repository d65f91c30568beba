#include "session.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <thud/backends.hpp>

namespace thud::command {
namespace {

/// A failure goes to the terminal too, where it can be copied or clicked.
template <class Action>
bool attempt(std::string& message, const Action& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        message = error.what();
        std::cerr << "thud: " << message << '\n';
        return false;
    }
}

}  // namespace

Session::Play::Play(const Scene& scene) : renderer(scene), player(scene, world_for(scene)) {
    player.world().detect();
}

Session::Session(SceneOptions options) : options_(std::move(options)) {
    // Watching starts before reading, so that no edit falls between them.
    watch_.watch(input_files(options_, {}));
    start(load(options_));
}

bool Session::step() {
    return attempt(play_error_, [&] {
        hand().before_step(world());
        play_->player.step();
    });
}

void Session::restart() {
    if (!reload()) attempt(play_error_, [&] { start(player().scene()); });
}

bool Session::follow_edits() {
    if (!watch_.edited()) return false;
    reload();
    return true;
}

void Session::switch_to_next_backend() {
    const BackendRegistry registry;
    const std::span<const Backend> all = registry.all();
    const auto present = &registry.find(world().backend_name()) - all.data();
    play_error_ = all.size() > 1 ? "" : "this build has no other backend";
    for (std::size_t ahead = 1; ahead < all.size(); ++ahead) {
        const Backend& next = all[(present + ahead) % all.size()];
        if (attempt(play_error_, [&] { world().switch_backend(next); })) {
            backend_ = next.schema.name;
            return;
        }
    }
}

std::string Session::file_name() const {
    return options_.scene.filename().string();
}

const std::string& Session::error() const {
    return play_error_.empty() ? file_error_ : play_error_;
}

void Session::start(Scene scene) {
    if (backend_) {
        scene.world.config.backend = *backend_;
        scene.world.origins.erase("backend");
    }
    watch_.watch(input_files(options_, scene));
    play_ = std::make_unique<Play>(scene);
}

bool Session::reload() {
    file_error_.clear();
    play_error_.clear();
    return attempt(file_error_, [&] { start(load(options_)); });
}

}  // namespace thud::command
