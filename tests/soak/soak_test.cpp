#include "soak/soak.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "support/invariants.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(RandomCalls);

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
    const char* const text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : otherwise;
}

TEST_P(RandomCalls, KeepTheWorldToItsModel) {
    // Each world has a seed of its own, so that a fault late in a long run is quick to repeat.
    constexpr std::uint64_t calls_per_world = 2000;
    const std::uint64_t calls = from_environment("THUD_SOAK_CALLS", 3 * calls_per_world);
    auto seed = static_cast<std::uint32_t>(from_environment("THUD_SOAK_SEED", 1));

    Soak::Counts counts;
    for (std::uint64_t done = 0; done < calls; done += calls_per_world, ++seed) {
        Soak soak{{.backend = GetParam(),
                   .steps_per_second = seed % 5 == 0 ? 30.0 : 60.0,
                   .pixels_per_meter = seed % 3 == 0 ? 20.0F : 50.0F,
                   .sleep = seed % 4 != 0},
                  seed};
        try {
            soak.run(std::min(calls_per_world, calls - done));
        } catch (const Broken& fault) {
            ADD_FAILURE() << fault.what();
        }
        for (const auto& [kind, count] : soak.counts()) counts[kind] += count;
    }
    for (const auto& [kind, count] : counts) std::cout << kind << ": " << count << "; ";
    std::cout << '\n';
    for (const char* kind : {"begin", "end", "throw", "call from a handler", "refusal", "switch",
                             "restore", "drag", "walk", "join", "tile", "reshape"}) {
        EXPECT_GT(counts[kind], calls / 1000) << kind;
    }
}

}  // namespace
}  // namespace thud::test
