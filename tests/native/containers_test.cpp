#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include <thud/geometry/pair_graph.hpp>
#include <thud/geometry/pair_map.hpp>

namespace thud {
namespace {

TEST(PairContainers, AgreeWithAnOrderedMapUnderRandomEdits) {
    constexpr std::uint32_t nodes = 40;
    std::mt19937 random(3);
    PairMap map;
    PairGraph<int> graph;
    std::map<std::uint64_t, int> expected;
    for (int edit = 0; edit < 20'000; ++edit) {
        const IdPair pair{static_cast<std::uint32_t>(random() % nodes),
                          static_cast<std::uint32_t>(random() % nodes)};
        if (pair.a == pair.b) continue;
        const std::uint32_t edge = map.find({pair.b, pair.a});
        ASSERT_EQ(edge != PairMap::absent, expected.contains(key_of(pair)));
        if (edge == PairMap::absent) {
            map.insert(pair, graph.add(pair, expected[key_of(pair)] = edit));
        } else {
            ASSERT_EQ(graph[edge], expected[key_of(pair)]);
            graph.remove(edge);
            map.erase(pair);
            expected.erase(key_of(pair));
        }
    }
    EXPECT_EQ(map.size(), expected.size());

    std::multiset<std::uint64_t> visited;
    for (std::uint32_t node = 0; node < nodes; ++node) {
        graph.for_each_edge(node, [&](std::uint32_t, std::uint32_t other) {
            visited.insert(key_of({node, other}));
        });
    }
    EXPECT_EQ(visited.size(), 2 * expected.size());
    for (const auto& [key, value] : expected) EXPECT_EQ(visited.count(key), 2U);
}

}  // namespace
}  // namespace thud
