// SFML sprites and shapes that tumble and can be dragged, on SFML 2 or 3. F1 shows their bodies.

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

/// What the window's events come to.
struct Input {
    sample::Hand hand;
    bool running = true;
    bool show_bodies = false;

    void press(sf::Keyboard::Key key) {
        if (key == sf::Keyboard::Key::Escape) running = false;
        if (key == sf::Keyboard::Key::F1) show_bodies = !show_bodies;
    }
};

thud::Vec2 in_world(const sf::RenderWindow& window, sf::Vector2i pixel) {
    return thud::sfml::from_sfml(window.mapPixelToCoords(pixel));
}

#if SFML_VERSION_MAJOR >= 3
sf::RenderWindow open_window() {
    return sf::RenderWindow{sf::VideoMode{{800, 580}}, "Thud"};
}

void read_events(sf::RenderWindow& window, Input& input) {
    using Event = sf::Event;
    window.handleEvents(
        [&](const Event::Closed& /*closed*/) { input.running = false; },
        [&](const Event::KeyPressed& key) { input.press(key.code); },
        [&](const Event::MouseButtonPressed& mouse) {
            input.hand.press(in_world(window, mouse.position));
        },
        [&](const Event::MouseMoved& mouse) { input.hand.move(in_world(window, mouse.position)); },
        [&](const Event::MouseButtonReleased& /*mouse*/) { input.hand.release(); });
}
#else
sf::RenderWindow open_window() {
    return {{800, 580}, "Thud"};
}

void read_events(sf::RenderWindow& window, Input& input) {
    using Event = sf::Event;
    for (Event event{}; window.pollEvent(event);) {
        if (event.type == Event::Closed) input.running = false;
        if (event.type == Event::KeyPressed) input.press(event.key.code);
        if (event.type == Event::MouseButtonPressed)
            input.hand.press(in_world(window, {event.mouseButton.x, event.mouseButton.y}));
        if (event.type == Event::MouseMoved)
            input.hand.move(in_world(window, {event.mouseMove.x, event.mouseMove.y}));
        if (event.type == Event::MouseButtonReleased) input.hand.release();
    }
}
#endif

void play(bool report) {
    sf::RenderWindow window = open_window();
    // On X11, SFML 2.5 puts a new window too low for a wide screen.
    window.setPosition({40, 40});
    window.setFramerateLimit(60);
    std::array walls{slab({0, 560}, {800, 20}), slab({500, 300}, {8, 260}),
                     slab({-20, -20}, {20, 600}), slab({800, -20}, {20, 600}),
                     slab({0, -20}, {800, 20})};
    const std::array textures{load("crate"), load("steel_crate")};
    sf::Sprite crate{textures[0]};
    crate.setPosition({60, 400});
    sf::Sprite big{textures[1]};
    big.setPosition({696, 300});
    big.setScale({-2, 2});
    sf::CircleShape hexagon{40, 6};
    hexagon.setPosition({250, 40});
    thud::sfml::TransformableTraits::set_angle(hexagon, thud::degrees(25));
    hexagon.setFillColor(sf::Color{0xe8b04aff});
    sf::CircleShape ball{24, 48};
    ball.setPosition({730, 100});
    ball.setFillColor(sf::Color{0xd9534fff});

    thud::World world = thud::make_world(thud::load_config(sample::config_file));
    thud::SpriteSync<sf::Sprite> sprites{world};
    thud::SpriteSync<sf::Shape> shapes{world};
    for (sf::Shape& wall : walls) shapes.add(wall, {.motion = thud::Motion::fixed});
    sprites.add(crate);
    sprites.add(big);
    shapes.add(hexagon, {.shape = thud::sfml::shape_of(hexagon)});
    shapes.add(ball, thud::Fit::inscribed_circle, {.restitution = 0.4F, .angular_damping = 2});

    Input input{sample::Hand{world}};
    std::string title;
    sf::Clock clock;
    while (input.running) {
        read_events(window, input);
        world.advance(clock.restart().asSeconds());

        window.clear(sf::Color{0xb9cfdfff});
        for (const sf::Shape& wall : walls) window.draw(wall);
        window.draw(crate);
        window.draw(big);
        window.draw(hexagon);
        window.draw(ball);
        if (input.show_bodies) thud::sfml::debug_draw(world, window);
        window.display();
        if (title != sample::title_of(world)) window.setTitle(title = sample::title_of(world));
    }

    const auto print = [](const auto& thing) {
        const thud::Bounds box = thud::sfml::from_sfml(thing.getGlobalBounds());
        sample::report(box.min.x, box.min.y, box.size().x, box.size().y,
                       thud::sfml::TransformableTraits::angle(thing).degrees());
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
