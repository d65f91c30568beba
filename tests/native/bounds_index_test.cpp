#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include <thud/geometry/bounds_index.hpp>

namespace thud {
namespace {

struct Spread {
    const char* name;
    float world;
    float smallest;
    float largest;
    int clusters;
};

class BoxMaker {
public:
    BoxMaker(const Spread& spread, unsigned seed) : spread_(spread), random_(seed) {
        for (int i = 0; i < spread.clusters; ++i) centers_.push_back(point(2e6F));
    }

    Bounds box() {
        const Vec2 corner = centers_[random_() % centers_.size()] + point(spread_.world);
        return {corner, corner + Vec2{size(), size()}};
    }

    std::uint32_t below(std::uint32_t limit) {
        return static_cast<std::uint32_t>(random_() % limit);
    }

private:
    float unit() { return static_cast<float>(random_() % 4096) / 4096; }
    // Whole numbers make boxes that touch exactly.
    Vec2 point(float reach) { return {std::round(unit() * reach), std::round(unit() * reach)}; }
    float size() {
        return std::floor(spread_.smallest *
                          std::pow(spread_.largest / spread_.smallest, unit() * unit()));
    }

    Spread spread_;
    std::mt19937 random_;
    std::vector<Vec2> centers_;
};

bool boxes_meet(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

using Boxes = std::map<std::uint32_t, Bounds>;

void expect_query_matches(BoundsIndex& index, const Boxes& boxes, const Bounds& region) {
    std::vector<std::uint32_t> expected;
    for (const auto& [id, box] : boxes) {
        if (boxes_meet(box, region)) expected.push_back(id);
    }
    std::vector<std::uint32_t> found;
    index.query(region, found);
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
}

// Returns how many pairs there were.
std::size_t expect_pairs_match(BoundsIndex& index, const Boxes& boxes,
                               const std::set<std::uint32_t>& moved) {
    std::vector<Proxy> proxies;
    std::set<std::uint64_t> expected;
    for (const std::uint32_t id : moved) {
        proxies.push_back({boxes.at(id), id});
        for (const auto& [other, box] : boxes) {
            if (other != id && boxes_meet(box, proxies.back().bounds))
                expected.insert(key_of({id, other}));
        }
    }
    std::vector<IdPair> pairs;
    index.find_pairs(proxies, pairs);
    std::set<std::uint64_t> found;
    for (const IdPair pair : pairs) {
        EXPECT_TRUE(pair.a != pair.b && boxes_meet(boxes.at(pair.a), boxes.at(pair.b)));
        EXPECT_TRUE(found.insert(key_of(pair)).second) << "a pair came twice";
    }
    EXPECT_TRUE(std::ranges::includes(found, expected));
    return expected.size();
}

class BoundsIndexTest : public testing::TestWithParam<Spread> {};

TEST_P(BoundsIndexTest, AgreesWithTheDoubleLoopAsBoxesComeMoveAndGo) {
    BoxMaker maker(GetParam(), 7);
    BoundsIndex index;
    Boxes boxes;
    std::size_t pair_count = 0;
    for (int round = 0; round < 40; ++round) {
        std::set<std::uint32_t> moved;
        const std::uint32_t edits = round % 10 == 0 ? 400 : 1 + maker.below(40);
        for (std::uint32_t edit = 0; edit < edits; ++edit) {
            const std::uint32_t id = maker.below(400);
            if (boxes.contains(id) && maker.below(5) == 0) {
                index.remove(id);
                boxes.erase(id);
                moved.erase(id);
            } else {
                index.place({boxes[id] = maker.box(), id});
                moved.insert(id);
            }
        }
        pair_count += expect_pairs_match(index, boxes, moved);
        expect_query_matches(index, boxes, maker.box());
        expect_query_matches(index, boxes, merged(maker.box(), maker.box()));
    }
    EXPECT_GT(pair_count, 20U);
}

INSTANTIATE_TEST_SUITE_P(Spreads, BoundsIndexTest,
                         testing::Values(Spread{"dense", 300, 10, 30, 1},
                                         Spread{"sparse", 2000, 10, 40, 1},
                                         Spread{"far_clusters", 100, 5, 20, 6},
                                         Spread{"all_sizes", 3000, 1, 5000, 1},
                                         Spread{"points", 30, 0.5F, 0.9F, 2}),
                         [](const auto& spread) { return spread.param.name; });

}  // namespace
}  // namespace thud
