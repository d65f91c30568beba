// The platformer's window and keys. The game is in game.hpp, and thud.toml picks the engine.

#include <filesystem>
#include <map>

#include "common/launch.hpp"
#include "common/window.hpp"
#include "platformer/game.hpp"

namespace {

void read_keys(const sample::Window& window, platformer::Controls& controls) {
    controls.run = (window.held(SDL_SCANCODE_RIGHT) ? 1.0F : 0.0F) -
                   (window.held(SDL_SCANCODE_LEFT) ? 1.0F : 0.0F);
    if (window.held(SDL_SCANCODE_DOWN)) controls.drop = true;
    if (window.pressed(SDL_SCANCODE_SPACE) || window.pressed(SDL_SCANCODE_UP)) controls.jump = true;
}

std::string title_of(const platformer::Game& game) {
    const std::string place = game.resting_place();
    return "Thud on " + game.world.backend_name() + ": " + std::to_string(game.coins) + " of " +
           std::to_string(platformer::Game::all_coins) + " coins" +
           (place.empty() ? "" : ", resting on the " + place);
}

std::list<sample::Sprite> play() {
    const std::filesystem::path folder = SAMPLE_FOLDER;
    sample::Window window{"Thud", 800, 600};
    std::map<std::string, SDL_Texture*> art;
    for (const std::string kind :
         {"level", "ledge", "lift", "crate", "coin", "hero_left", "hero_right"}) {
        art[kind] = window.load(folder / (kind + ".png"));
    }

    platformer::Game game{thud::load_config(folder / "thud.toml")};
    std::list<sample::Sprite> sprites;
    while (window.next_frame()) {
        read_keys(window, game.controls);
        game.sync.advance(window.frame_seconds());

        window.draw(sample::sprite_centered_at(art.at("level"), {400, 300}));
        sprites.clear();
        for (const auto& [kind, center, size, degrees, body] : game.actors) {
            sprites.push_back(sample::sprite_centered_at(art.at(kind), {center.x, center.y}));
            sprites.back().degrees = degrees;
            window.draw(sprites.back());
        }
        window.set_title(title_of(game));
    }
    return sprites;
}

}  // namespace

int main(int argc, char** argv) {
    return sample::launch(play, argc, argv);
}
