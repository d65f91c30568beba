#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <thud/geometry/bounds_index.hpp>
#include <thud/geometry/crowd_index.hpp>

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

template <class Index>
void expect_query_matches(Index& index, const Boxes& boxes, const Bounds& region) {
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

TEST_P(BoundsIndexTest, FindsTheSamePairsInTheSameOrderAtEveryVectorWidth) {
    BoxMaker maker(GetParam(), 11);
    BoundsIndex index;
    Boxes boxes;
    std::set<std::uint32_t> ids;
    for (std::uint32_t id = 0; id < 340; ++id) {
        index.place({boxes[id] = maker.box(), id});
        ids.insert(id);
    }
    expect_pairs_match(index, boxes, ids);
    std::vector<IdPair> expected;
    index.find_all_pairs(expected);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::vector<IdPair> pairs;
        index.find_all_pairs(pairs);
        EXPECT_TRUE(pairs == expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

std::vector<std::uint64_t> keys_of_all_pairs(const Boxes& boxes) {
    std::vector<std::uint64_t> keys;
    for (auto a = boxes.begin(); a != boxes.end(); ++a) {
        for (auto b = std::next(a); b != boxes.end(); ++b) {
            if (boxes_meet(a->second, b->second)) keys.push_back(key_of({a->first, b->first}));
        }
    }
    return keys;
}

TEST_P(BoundsIndexTest, ACrowdAgreesWithTheDoubleLoopAsItDriftsAndAFewJump) {
    BoxMaker maker(GetParam(), 13);
    CrowdIndex index;
    Boxes boxes;
    const auto place = [&](std::uint32_t id, const Bounds& box) {
        index.place(std::array{Proxy{boxes[id] = box, id}});
    };
    for (std::uint32_t id = 0; id < 200; ++id) place(id, maker.box());
    std::size_t pair_count = 0;
    for (int round = 0; round < 40; ++round) {
        for (const auto& [id, box] : boxes) {
            const Vec2 stride{static_cast<float>(id % 3) - 1, static_cast<float>(id % 5) / 2 - 1};
            place(id, shifted(box, stride));
        }
        for (std::uint32_t edit = maker.below(6); edit > 0; --edit) {
            const std::uint32_t id = maker.below(220);
            if (maker.below(2) == 0 && boxes.erase(id) == 1) {
                index.remove(id);
            } else {
                place(id, maker.box());
            }
        }
        if (maker.below(4) == 0)
            expect_query_matches(index, boxes, merged(maker.box(), maker.box()));
        if (maker.below(8) == 0) continue;

        std::vector<IdPair> pairs{{7, 7}};
        index.find_all_pairs(pairs);
        ASSERT_EQ(pairs.front(), (IdPair{7, 7})) << "results are appended";
        std::vector<std::uint64_t> keys(pairs.size() - 1);
        std::transform(pairs.begin() + 1, pairs.end(), keys.begin(), key_of);
        std::ranges::sort(keys);
        ASSERT_EQ(keys, keys_of_all_pairs(boxes)) << "round " << round;
        pair_count += keys.size();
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
