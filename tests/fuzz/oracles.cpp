#include "fuzz/oracles.hpp"

#include <numeric>

#include <thud/snapshot_file.hpp>

#include "support/every_backend.hpp"

namespace thud::test {

std::string backend_for(std::string_view input) {
    static const std::vector<std::string> names = backend_names();
    return names[std::accumulate(input.begin(), input.end(), std::size_t{0}) % names.size()];
}

void check_round_trip(const Snapshot& snapshot) {
    const std::vector<std::byte> bytes = to_bytes(snapshot);
    require(to_bytes(snapshot_from_bytes(bytes)) == bytes, "a snapshot changes when it is read");
}

void check_runs(World& world) {
    for (int step = 0; step < 2; ++step) {
        world.step();
        check_invariants(world);
    }
    check_round_trip(world.snapshot());
    for (const BodyId body : world.bodies()) world.destroy(body);
    world.step();
    require(world.contacts().empty() && world.joints().empty(), "an empty world is not empty");
}

}  // namespace thud::test
