#pragma once

#include <random>

#include <thud/math.hpp>

namespace thud::benchmark {

/// Random numbers that are the same with every standard library, as its distributions are not.
class Dice {
public:
    explicit Dice(unsigned seed = 1) : engine_(seed) {}

    float number(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8U) / (1U << 24U);
    }
    Vec2 point(float low, float high) { return {number(low, high), number(low, high)}; }
    Rotation rotation() { return degrees(number(0, 360)).rotation(); }

private:
    std::mt19937 engine_;
};

}  // namespace thud::benchmark
