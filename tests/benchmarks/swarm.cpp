#include "benchmarks/swarm.hpp"

#include <cmath>

#include <thud/math.hpp>

#include "benchmarks/dice.hpp"

namespace thud::benchmark {

void Swarm::move() {
    for (SwarmSprite& sprite : sprites) {
        sprite.position += sprite.velocity;
        if (sprite.position.x < 0 || sprite.position.x > side) sprite.velocity.x *= -1;
        if (sprite.position.y < 0 || sprite.position.y > side) sprite.velocity.y *= -1;
    }
}

Swarm even_swarm(std::size_t count) {
    constexpr float area_per_sprite = 5245;
    Swarm swarm{.side = std::sqrt(area_per_sprite * static_cast<float>(count)), .largest_size = 32};
    swarm.sprites.reserve(count);
    Dice dice;
    for (std::size_t i = 0; i < count; ++i) {
        SwarmSprite sprite{.position = dice.point(0, swarm.side),
                           .size = dice.point(8, 32),
                           .velocity = rotate(dice.rotation(), {2, 0}),
                           .round = i % 2 == 0};
        if (sprite.round) sprite.size.y = sprite.size.x;
        swarm.sprites.push_back(sprite);
    }
    return swarm;
}

Swarm uneven_swarm(std::size_t count) {
    constexpr std::size_t cluster_size = 100;
    Swarm swarm = even_swarm(count);
    Dice dice{2};
    // Each flies with the first of its cluster, and drifts a little.
    for (std::size_t i = 0; i < count / 10; ++i) {
        if (i % cluster_size == 0) continue;
        const SwarmSprite& leader = swarm.sprites[i - i % cluster_size];
        const Vec2 place = leader.position + dice.point(-50, 50);
        swarm.sprites[i].position = max_each({}, min_each(place, {swarm.side, swarm.side}));
        swarm.sprites[i].velocity = leader.velocity + dice.point(-0.2F, 0.2F);
    }
    for (std::size_t i = 1; i <= 8; ++i) {
        const float size = 500 * static_cast<float>(i);
        SwarmSprite& sprite = swarm.sprites[count - i];
        sprite.size = {size, sprite.round ? size : size / 8};
        swarm.largest_size = size;
    }
    return swarm;
}

}  // namespace thud::benchmark
