#pragma once

#include <SFML/Graphics/CircleShape.hpp>
#include <SFML/Graphics/Sprite.hpp>

#include <thud/sfml.hpp>

namespace bindings_page {
inline sf::Sprite crate;
inline sf::CircleShape ball{8}, hexagon{16, 6};
}  // namespace bindings_page
