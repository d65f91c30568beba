// SFML sprites and shapes that tumble and can be dragged. F1 shows their bodies.

#include <array>
#include <stdexcept>

#include <SFML/Graphics/CircleShape.hpp>
#include <SFML/Graphics/RectangleShape.hpp>
#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Clock.hpp>
#include <SFML/Window/Event.hpp>

#include <thud/sfml.hpp>

#include "harness.hpp"

namespace {

sf::Texture load(const std::string& name) {
    sf::Texture texture;
    if (!texture.loadFromFile(sample::art(name))) throw std::runtime_error("cannot load " + name);
    return texture;
}

sf::RectangleShape slab(sf::Vector2f corner, sf::Vector2f size) {
    sf::RectangleShape shape{size};
    shape.setPosition(corner);
    shape.setFillColor(sf::Color{0x4a5568ff});
    return shape;
}

void drag_with_mouse(thud::World& world, thud::BodyId& held, const sf::RenderWindow& window,
                     const sf::Event& event) {
    const auto in_world = [&](int x, int y) {
        return thud::sfml::from_sfml(window.mapPixelToCoords({x, y}));
    };
    if (event.type == sf::Event::MouseButtonPressed && !held) {
        const thud::Vec2 pointer = in_world(event.mouseButton.x, event.mouseButton.y);
        for (const thud::BodyId body : world.bodies_at(pointer)) {
            if (world.motion(body) == thud::Motion::dynamic) held = body;
        }
        if (held) world.grab(held, pointer);
    } else if (event.type == sf::Event::MouseMoved && held) {
        world.drag(held, in_world(event.mouseMove.x, event.mouseMove.y));
    } else if (event.type == sf::Event::MouseButtonReleased && held) {
        world.release(held);
        held = {};
    }
}

void play(bool report) {
    sf::RenderWindow window{{800, 580}, "Thud"};
    // On X11, SFML 2.5 puts a new window too low for a wide screen.
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    const sf::Vector2i screen{sf::Vector2u{desktop.width, desktop.height}};
    window.setPosition((screen - sf::Vector2i{window.getSize()}) / 2);
    window.setFramerateLimit(60);
    std::array walls{slab({0, 560}, {800, 20}), slab({500, 300}, {8, 260}),
                     slab({-20, -20}, {20, 600}), slab({800, -20}, {20, 600}),
                     slab({0, -20}, {800, 20})};
    const std::array textures{load("crate"), load("steel_crate")};
    sf::Sprite crate{textures[0]};
    crate.setPosition(60, 400);
    sf::Sprite big{textures[1]};
    big.setPosition(696, 300);
    big.setScale(-2, 2);
    sf::CircleShape hexagon{40, 6};
    hexagon.setPosition(250, 40);
    hexagon.setRotation(25);
    hexagon.setFillColor(sf::Color{0xe8b04aff});
    sf::CircleShape ball{24, 48};
    ball.setPosition(730, 100);
    ball.setFillColor(sf::Color{0xd9534fff});

    thud::World world = thud::make_world(thud::load_config(sample::config_file));
    thud::SpriteSync<sf::Sprite> sprites{world};
    thud::SpriteSync<sf::Shape> shapes{world};
    for (sf::Shape& wall : walls) shapes.add(wall, {.motion = thud::Motion::fixed});
    sprites.add(crate);
    sprites.add(big);
    shapes.add(hexagon, {.shape = thud::sfml::shape_of(hexagon)});
    shapes.add(ball, thud::Fit::inscribed_circle, {.restitution = 0.4F, .angular_damping = 2});

    thud::BodyId held;
    bool show_bodies = false;
    std::string title;
    sf::Clock clock;
    for (bool running = true; running;) {
        for (sf::Event event{}; window.pollEvent(event);) {
            const auto key =
                event.type == sf::Event::KeyPressed ? event.key.code : sf::Keyboard::Unknown;
            if (event.type == sf::Event::Closed || key == sf::Keyboard::Escape) running = false;
            if (key == sf::Keyboard::F1) show_bodies = !show_bodies;
            drag_with_mouse(world, held, window, event);
        }
        world.advance(clock.restart().asSeconds());

        window.clear(sf::Color{0xb9cfdfff});
        for (const sf::Shape& wall : walls) window.draw(wall);
        window.draw(crate);
        window.draw(big);
        window.draw(hexagon);
        window.draw(ball);
        if (show_bodies) thud::sfml::debug_draw(world, window);
        window.display();
        if (title != sample::title_of(world)) window.setTitle(title = sample::title_of(world));
    }

    const auto print = [](const auto& thing) {
        const sf::FloatRect box = thing.getGlobalBounds();
        sample::report(box.left, box.top, box.width, box.height, thing.getRotation());
    };
    if (!report) return;
    print(crate);
    print(big);
    print(hexagon);
    print(ball);
}

}  // namespace

int main(int argc, char** argv) {
    return sample::run(play, argc, argv);
}
