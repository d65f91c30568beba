#include <algorithm>
#include <iterator>

#include "benchmarks/trial.hpp"

namespace thud::benchmark {
namespace {

/// Sorted keys. A sweep along x and a test in doubles, which no runner has a part in.
std::vector<std::uint64_t> true_pairs(const Swarm& swarm) {
    std::vector<Proxy> boxes;
    for (const SwarmSprite& sprite : swarm.sprites) {
        boxes.push_back({sprite.bounds(), static_cast<std::uint32_t>(boxes.size())});
    }
    std::ranges::sort(boxes, {}, [](const Proxy& box) { return box.bounds.min.x; });
    std::vector<std::uint64_t> keys;
    for (auto a = boxes.begin(); a != boxes.end(); ++a) {
        for (auto b = a + 1; b != boxes.end() && b->bounds.min.x <= a->bounds.max.x; ++b) {
            if (meet(a->bounds, b->bounds) &&
                overlap<double>(swarm.sprites[a->id], swarm.sprites[b->id])) {
                keys.push_back(key_of({a->id, b->id}));
            }
        }
    }
    std::ranges::sort(keys);
    return keys;
}

class SwarmTrial final : public Trial {
public:
    explicit SwarmTrial(Swarm swarm) : swarm_(std::move(swarm)) {}

    void start(const Runner& runner) override { finder_ = runner.find_pairs(swarm_); }
    void prepare() override {
        swarm_.move();
        finder_->prepare();
    }
    void step() override { finder_->step(); }
    [[nodiscard]] std::size_t size() const override { return swarm_.sprites.size(); }

    [[nodiscard]] std::vector<double> quality() const override {
        const std::vector<std::uint64_t> expected = true_pairs(swarm_);
        std::vector<std::uint64_t> found;
        std::ranges::transform(finder_->pairs(), std::back_inserter(found), key_of);
        std::ranges::sort(found);
        std::vector<std::uint64_t> right;
        std::ranges::set_intersection(expected, found, std::back_inserter(right));
        return {static_cast<double>(found.size()),
                static_cast<double>(expected.size() - right.size()),
                static_cast<double>(found.size() - right.size())};
    }

private:
    Swarm swarm_;
    std::unique_ptr<PairFinder> finder_;
};

}  // namespace

Kind swarm_kind() {
    return {"sprite", {"pairs", "missed", "extra"}, [](const Runner& runner) {
                return bool{runner.find_pairs};
            }};
}

std::unique_ptr<Trial> swarm_trial(Swarm swarm) {
    return std::make_unique<SwarmTrial>(std::move(swarm));
}

}  // namespace thud::benchmark
