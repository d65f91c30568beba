#include "conformance/allocation_count.hpp"
#include "masks/images.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(MaskAllocation);

TEST_P(MaskAllocation, AWarmedUpStepMakesNone) {
    World world = new_world();
    const PixelMask mask = mask_of(Dice{7}.blobs(30, 30));
    const std::vector<Shape> targets{mask, mask.outline(), Shape::circle(5), Shape::box({5, 5})};
    float x = 0;
    for (const Shape& shape : targets) {
        world.create({.motion = Motion::fixed, .shape = shape, .position = {x += 80, 0}});
    }
    const BodyId scanner = world.create({.motion = Motion::kinematic, .shape = mask});
    const auto run_lap = [&] {
        int begins = 0;
        for (int step = 0; step < 50; ++step) {
            world.move_to(scanner, {static_cast<float>(8 * step), 0}, degrees(10 * step));
            world.step();
            begins += count_begins(world.events());
        }
        return begins;
    };
    run_lap();
    run_lap();
    const std::size_t warmed_up = allocation_count();
    const int begins = run_lap();
    EXPECT_EQ(allocation_count() - warmed_up, 0U);
    EXPECT_GE(begins, 4);
}

}  // namespace
}  // namespace thud::test
