#pragma once

#include <cstdint>
#include <random>

#include <thud/tile_grid.hpp>
#include <thud/world.hpp>

// The parts of the tests that use a world at random.
namespace thud::test {

/// Uses only the generator's own numbers, which are the same in every standard library.
class Dice {
public:
    Dice(std::uint32_t seed, std::uint64_t salt)
        : generator_(seed * 1'000'003U + static_cast<std::uint32_t>(salt)) {}

    int below(std::size_t limit) { return static_cast<int>(generator_() % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    float between(float min, float max) {
        return min + (max - min) * static_cast<float>(below(1000)) / 1000;
    }
    Vec2 around(float reach) { return {between(-reach, reach), between(-reach, reach)}; }
    Vec2 place() { return {between(-250, 250), between(200, 380)}; }

private:
    std::mt19937 generator_;
};

inline constexpr int shape_kinds = 12;

/// Each is about 20 px across, and the last is empty.
[[nodiscard]] Shape shape_of_kind(int kind);
[[nodiscard]] Tile random_tile(Dice& dice);
[[nodiscard]] BodyPart random_part(Dice& dice);
[[nodiscard]] ForceField random_field(Dice& dice);
[[nodiscard]] BodyDef random_body(Dice& dice);
[[nodiscard]] JointDef random_joint(Dice& dice, const World& world, BodyId body, BodyId base);

}  // namespace thud::test
