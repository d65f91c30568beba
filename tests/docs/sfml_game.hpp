#pragma once

#include <SFML/Graphics/CircleShape.hpp>
#include <SFML/Graphics/Sprite.hpp>

#include <thud/sfml.hpp>

namespace bindings_page {
extern sf::Sprite crate;
extern sf::CircleShape ball, hexagon;
}  // namespace bindings_page
