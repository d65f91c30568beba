// Prints the hash of a small pile that tumbles.

#include <iostream>

#include <thud/native.hpp>

int main() {
    thud::World world = thud::make_native_world();
    world.create(
        {.motion = thud::Motion::fixed, .shape = thud::Shape::box({500, 20}), .position = {0, 60}});
    for (const float height : {0.0F, -31.0F, -62.0F}) {
        world.create({.shape = thud::Shape::box({24, 16}),
                      .position = {0, height},
                      .angle = thud::degrees(height + 20)});
    }
    for (int step = 0; step < 90; ++step) world.step();
    std::cout << world.state_hash() << '\n';
}
