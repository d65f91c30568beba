#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include <thud/geometry/pool.hpp>
#include <thud/geometry/proxy.hpp>

namespace thud {

/// Edges that carry a `T` between numbered nodes, with each node's edges at hand. Adding and
/// removing take constant time.
template <class T>
class PairGraph {
public:
    /// Returns the edge's index, which stays put. The nodes must differ.
    std::uint32_t add(IdPair nodes, const T& value) {
        assert(nodes.a != nodes.b);
        const std::size_t needed = std::size_t{(std::max)(nodes.a, nodes.b)} + 1;
        if (first_.size() < needed) first_.resize(needed, no_index);
        const std::uint32_t edge = edges_.add({nodes, {}});
        if (edge == values_.size()) {
            values_.push_back(value);
        } else {
            values_[edge] = value;
        }
        link(2 * edge, nodes.a);
        link(2 * edge + 1, nodes.b);
        return edge;
    }

    void remove(std::uint32_t edge) {
        unlink(2 * edge, nodes(edge).a);
        unlink(2 * edge + 1, nodes(edge).b);
        edges_.remove(edge);
    }

    T& operator[](std::uint32_t edge) { return values_[edge]; }
    const T& operator[](std::uint32_t edge) const { return values_[edge]; }
    [[nodiscard]] IdPair nodes(std::uint32_t edge) const { return edges_[edge].nodes; }

    /// Calls `visit(edge, other_node)` for each edge of `node`. It may remove that edge.
    template <class Visit>
    void for_each_edge(std::uint32_t node, Visit&& visit) const {
        std::uint32_t end = node < first_.size() ? first_[node] : no_index;
        while (end != no_index) {
            const Edge& edge = edges_[end / 2];
            const std::uint32_t next = edge.links[end % 2].next;
            visit(end / 2, end % 2 == 0 ? edge.nodes.b : edge.nodes.a);
            end = next;
        }
    }

private:
    // An edge has two ends, numbered 2 * edge and 2 * edge + 1, each in its node's list.
    struct Link {
        std::uint32_t previous = no_index;
        std::uint32_t next = no_index;
    };

    struct Edge {
        IdPair nodes;
        std::array<Link, 2> links;
    };

    Link& link_of(std::uint32_t end) { return edges_[end / 2].links[end % 2]; }

    void link(std::uint32_t end, std::uint32_t node) {
        link_of(end) = {no_index, first_[node]};
        if (first_[node] != no_index) link_of(first_[node]).previous = end;
        first_[node] = end;
    }

    void unlink(std::uint32_t end, std::uint32_t node) {
        const Link gone = link_of(end);
        (gone.previous == no_index ? first_[node] : link_of(gone.previous).next) = gone.next;
        if (gone.next != no_index) link_of(gone.next).previous = gone.previous;
    }

    Pool<Edge> edges_;
    /// Apart from the edges, so that a walk along a list stays in the cache.
    std::vector<T> values_;
    std::vector<std::uint32_t> first_;
};

}  // namespace thud
