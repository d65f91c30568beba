// What a snapshot, a restore and a hash cost, beside a step of the same world.

#include <algorithm>
#include <ctime>
#include <map>
#include <vector>

#include <fmt/format.h>

#include <thud/thud.hpp>

namespace {

using namespace thud;

constexpr int rounds = 41;

World pile_of(int boxes, const std::string& backend) {
    constexpr int columns = 100;
    World world = make_world({.backend = backend, .sleep = false});
    world.create({.motion = Motion::fixed, .shape = Shape::box({10'000, 20}), .position = {0, 10}});
    for (int i = 0; i < boxes; ++i) {
        const int row = i / columns;
        const auto x = static_cast<float>(i % columns * 34 + row % 2 * 17);
        world.create(
            {.shape = Shape::box({32, 32}), .position = {x, static_cast<float>(-16 - 32 * row)}});
    }
    for (int step = 0; step < 60; ++step) world.step();
    return world;
}

/// Medians of processor time.
class Times {
public:
    template <class Work>
    void take(const std::string& name, const Work& work) {
        const std::clock_t start = std::clock();
        work();
        samples_[name].push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }

    double milliseconds(const std::string& name) {
        std::ranges::sort(samples_[name]);
        return samples_[name][rounds / 2];
    }

private:
    std::map<std::string, std::vector<double>> samples_;
};

void measure(const std::string& backend) {
    constexpr int boxes = 1000;
    World world = pile_of(boxes, backend);
    const Snapshot start = world.snapshot();
    Times times;
    for (int round = 0; round < rounds; ++round) {
        times.take("restore", [&] { world.restore(start); });
        times.take("first step", [&] { world.step(); });
        for (int step = 0; step < 3; ++step) world.step();
        times.take("step", [&] { world.step(); });
        times.take("snapshot", [&] { static_cast<void>(world.snapshot()); });
        times.take("hash", [&] { static_cast<void>(world.state_hash()); });
    }
    const double step = times.milliseconds("step");
    fmt::print("{}, {} boxes: a step takes {:.2f} ms. In steps:", backend, boxes, step);
    for (const char* name : {"snapshot", "restore", "first step", "hash"}) {
        fmt::print(" {} {:.2f};", name, times.milliseconds(name) / step);
    }
    fmt::print("\n");
}

}  // namespace

int main() {
    const BackendRegistry registry;
    for (const Backend& backend : registry.all()) measure(backend.schema.name);
}
