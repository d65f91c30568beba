// Drops a sprite of each toolkit, with no display.

#include <QApplication>
#include <QWidget>
#include <SFML/Graphics/RectangleShape.hpp>

#include <thud/qt.hpp>
#include <thud/sdl2.hpp>
#include <thud/sfml.hpp>

namespace {

template <class Sprite>
bool falls(Sprite& sprite) {
    thud::World world = thud::make_world();
    thud::SpriteSync<Sprite> sync{world};
    sync.add(sprite);
    for (int frame = 0; frame < 30; ++frame) sync.advance(1.0 / 60);
    return thud::SpriteTraits<Sprite>::position(sprite).y > 100;
}

}  // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application{argc, argv};
    QWidget desk;
    QWidget widget{&desk};
    SDL_FRect rect{0, 0, 32, 32};
    sf::RectangleShape shape{{32, 32}};
    return falls(widget) && falls(rect) && falls(shape) ? 0 : 1;
}
