#include "benchmarks/dice.hpp"
#include "benchmarks/trial.hpp"

namespace thud::benchmark {
namespace {

/// A step is about a million tests.
constexpr std::size_t sets_in_step = 977;

// In metres.
constexpr float least_half_size = 0.08F;
constexpr float most_half_size = 0.32F;
constexpr float most_offset = 0.55F;

void roll(Circle& circle, Vec2 center, Dice& dice) {
    circle = {center, dice.number(least_half_size, most_half_size)};
}

void roll(Rect& rect, Vec2 center, Dice& dice) {
    const Vec2 half_size = dice.point(least_half_size, most_half_size);
    rect = {center - half_size, half_size * 2};
}

void roll(RotatedRect& rect, Vec2 center, Dice& dice) {
    rect = {center, dice.point(least_half_size, most_half_size) * 2, dice.rotation()};
}

class PairTrial final : public Trial {
public:
    explicit PairTrial(PairSet set) : set_(std::move(set)) {
        const auto fill = [](auto& pairs) {
            Dice dice;
            for (std::size_t i = 0; i < pairs_in_set; ++i) {
                const Vec2 center = dice.point(-10, 10);
                roll(pairs.a.emplace_back(), center, dice);
                roll(pairs.b.emplace_back(), center + dice.point(-most_offset, most_offset), dice);
            }
        };
        std::visit(fill, set_);
    }

    void start(const Runner& runner) override { count_hits_ = runner.count_hits(set_); }

    void step() override {
        hits_ = 0;
        for (std::size_t set = 0; set < sets_in_step; ++set) hits_ += count_hits_();
    }

    [[nodiscard]] std::size_t size() const override { return sets_in_step * pairs_in_set; }
    [[nodiscard]] std::vector<double> quality() const override {
        return {static_cast<double>(hits_)};
    }

private:
    PairSet set_;
    HitCounter count_hits_;
    std::size_t hits_ = 0;
};

}  // namespace

Kind pair_kind() {
    return {"test", {"hits"}, [](const Runner& runner) { return bool{runner.count_hits}; }};
}

std::unique_ptr<Trial> pair_trial(PairSet set) {
    return std::make_unique<PairTrial>(std::move(set));
}

}  // namespace thud::benchmark
