#pragma once

#include <cmath>
#include <initializer_list>
#include <random>

#include <thud/math.hpp>

namespace thud::laws {

/// Random choices that are the same with every standard library, as its distributions are not.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    /// From `low` to `high`, both included.
    int whole(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
    }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(whole(0, 65'535)) / 65'535;
    }
    /// Each factor of ten is as likely as the next.
    float scale(float low, float high) { return low * std::pow(high / low, between(0, 1)); }
    bool one_in(int count) { return whole(1, count) == 1; }
    float sign() { return one_in(2) ? -1 : 1; }
    Angle angle() { return degrees(whole(-180, 179)); }
    Vec2 direction() { return rotate(degrees(between(0, 360)).rotation(), {1, 0}); }

    template <class Choice>
    Choice among(std::initializer_list<Choice> choices) {
        return choices.begin()[whole(0, static_cast<int>(choices.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

}  // namespace thud::laws
