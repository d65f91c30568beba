#pragma once

#include <cassert>

#include <thud/geometry/pair_graph.hpp>
#include <thud/geometry/pair_map.hpp>
#include <thud/geometry/simulation.hpp>

namespace thud::detail {

/// The pairs of bodies that the game has told to pass through each other.
class IgnoredPairs {
public:
    [[nodiscard]] bool contains(IdPair pair) const {
        return edge_of_pair_.size() > 0 && edge_of_pair_.find(pair) != PairMap::absent;
    }

    /// The pair must be absent.
    void add(IdPair pair) {
        assert(pair.a != pair.b && !contains(pair));
        edge_of_pair_.insert(pair, edges_.add(pair, {}));
    }

    /// The pair must be present.
    void remove(IdPair pair) {
        assert(contains(pair));
        edges_.remove(edge_of_pair_.find(pair));
        edge_of_pair_.erase(pair);
    }

    void forget(BodyIndex body) {
        edges_.for_each_edge(body, [&](std::uint32_t /*edge*/, BodyIndex other) {
            remove({body, other});
        });
    }

    /// Calls `visit(other)` for each body that `body` passes through.
    template <class Visit>
    void for_each_partner(BodyIndex body, Visit&& visit) const {
        edges_.for_each_edge(body, [&](std::uint32_t /*edge*/, BodyIndex other) { visit(other); });
    }

private:
    struct Nothing {};

    PairGraph<Nothing> edges_;
    PairMap edge_of_pair_;
};

}  // namespace thud::detail
