// The slingshot's window. Drag back from the sling and let go; R starts again.
// The game is in game.hpp, and thud.toml picks the engine.

#include <filesystem>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/launch.hpp"
#include "common/window.hpp"
#include "slingshot/game.hpp"

namespace {

using slingshot::Game;

void draw_bands(sample::Window& window, thud::Vec2 pouch) {
    SDL_SetRenderDrawColor(window.renderer(), 70, 40, 25, 255);
    for (const float fork : {-14.0F, 14.0F}) {
        for (const float strand : {-1.0F, 0.0F, 1.0F}) {
            SDL_RenderDrawLineF(window.renderer(), Game::sling.x + fork, Game::sling.y + strand,
                                pouch.x, pouch.y + strand);
        }
    }
}

std::list<sample::Sprite> play() {
    const std::filesystem::path folder = SAMPLE_FOLDER;
    sample::Window window{"Thud", 800, 600};
    std::map<std::string, SDL_Texture*> art;
    for (const std::string kind : {"meadow", "stone", "glass", "plank", "block", "crate", "keg",
                                   "grub", "grub_hurt", "shards", "blast", "puff"}) {
        art[kind] = window.load(folder / (kind + ".png"));
    }
    const auto sprite = [&](const std::string& kind, thud::Vec2 center) {
        return sample::sprite_centered_at(art.at(kind), {center.x, center.y});
    };

    const thud::Config config = thud::load_config(folder / "thud.toml");
    auto game = std::make_unique<Game>(config);
    std::optional<thud::Vec2> pulled;
    std::list<sample::Sprite> sprites;
    while (window.next_frame()) {
        if (window.pressed(SDL_SCANCODE_R)) game = std::make_unique<Game>(config);
        if (const auto pointer = window.dragging()) {
            pulled = thud::Vec2{pointer->x, pointer->y};
        } else if (pulled) {
            game->shoot(*pulled);
            pulled.reset();
        }
        game->advance(window.frame_seconds());

        window.draw(sprite("meadow", {400, 300}));
        const thud::Vec2 pouch = pulled ? Game::pouch_for(*pulled) : Game::sling;
        draw_bands(window, pouch);
        window.draw(sprite("stone", pouch));
        sprites.clear();
        for (const auto& [kind, body, health] : game->things) {
            const thud::Pose pose = game->world.drawn_pose(body);
            const bool bruised = kind == "grub" && health < 0.8F * Game::full_health;
            sprites.push_back(sprite(bruised ? "grub_hurt" : kind, pose.position));
            sprites.back().degrees = thud::angle_of(pose.rotation).degrees();
            window.draw(sprites.back());
        }
        for (const slingshot::Puff& puff : game->puffs) window.draw(sprite(puff.kind, puff.center));
        window.set_title(
            "Thud on " + game->world.backend_name() + ": " +
            std::to_string(static_cast<int>(game->damage)) + " damage, " +
            (pulled ? "aiming" : std::to_string(game->count("keg")) + " of 1 kegs left"));
    }
    return sprites;
}

}  // namespace

int main(int argc, char** argv) {
    return sample::launch(play, argc, argv);
}
