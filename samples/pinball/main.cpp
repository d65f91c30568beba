// The pinball's window. Space launches the ball, and Left and Right work the flippers.
// The game is in game.hpp, and thud.toml picks the engine.

#include <filesystem>
#include <list>
#include <string>

#include "common/launch.hpp"
#include "common/window.hpp"
#include "pinball/game.hpp"

namespace {

using pinball::Game;

std::list<sample::Sprite> play() {
    const std::filesystem::path folder = SAMPLE_FOLDER;
    sample::Window window{"Thud", static_cast<int>(Game::size.x), static_cast<int>(Game::size.y)};
    SDL_Texture* table = window.load(folder / "table.png");
    SDL_Texture* bumper = window.load(folder / "bumper.png");
    SDL_Texture* flipper = window.load(folder / "flipper.png");
    SDL_Texture* ball = window.load(folder / "ball.png");
    const auto sprite = [](SDL_Texture* texture, thud::Vec2 center) {
        return sample::sprite_centered_at(texture, {center.x, center.y});
    };

    Game game{thud::load_config(folder / "thud.toml")};
    std::list<sample::Sprite> sprites;
    while (window.next_frame()) {
        game.controls.left = window.held(SDL_SCANCODE_LEFT);
        game.controls.right = window.held(SDL_SCANCODE_RIGHT);
        if (window.pressed(SDL_SCANCODE_SPACE)) game.controls.launch = true;
        game.world.advance(window.frame_seconds());

        window.draw(sprite(table, Game::size / 2));
        for (const thud::Vec2 center : Game::bumpers) window.draw(sprite(bumper, center));
        sprites.clear();
        for (const pinball::Flipper& each : game.flippers) {
            const thud::Pose pose = game.world.drawn_pose(each.body);
            sprites.push_back(
                sprite(flipper, to_world(pose, game.world.shape(each.body).bounds().center())));
            sprites.back().degrees = thud::angle_of(pose.rotation).degrees();
        }
        sprites.push_back(sprite(ball, game.world.drawn_pose(game.ball).position));
        for (const sample::Sprite& each : sprites) window.draw(each);
        window.set_title("Thud on " + game.world.backend_name() + ": " +
                         std::to_string(game.score) + " points, " +
                         std::to_string(game.balls_left) + " balls, " +
                         (game.ready_to_launch() ? "press Space" : "in play"));
    }
    return sprites;
}

}  // namespace

int main(int argc, char** argv) {
    return sample::launch(play, argc, argv);
}
