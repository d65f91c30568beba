#pragma once

#include <vector>

#include <thud/snapshot_file.hpp>

#include "support/support.hpp"

namespace thud::test {

inline std::vector<ContactHit> hits_in(World& world, int steps) {
    std::vector<ContactHit> hits;
    for (int step = 0; step < steps; ++step) {
        world.step();
        hits.insert(hits.end(), world.hits().begin(), world.hits().end());
    }
    return hits;
}

inline Snapshot snapshot_through_bytes(const World& world) {
    return snapshot_from_bytes(to_bytes(world.snapshot()));
}

}  // namespace thud::test
