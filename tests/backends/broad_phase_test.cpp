#include <map>
#include <random>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(BroadPhaseSeam);

/// Boxes on a whole-pixel grid, so that many only touch, in a broad phase and in a plain list.
class Crowd {
public:
    Crowd(BroadPhase& broad_phase, Vec2 origin) : broad_phase_(&broad_phase), origin_(origin) {}

    Bounds random_box() {
        const int largest = below(20) == 0 ? 600 : 30;
        const Vec2 corner = origin_ + grid_point(400);
        return {corner, corner + grid_point(largest)};
    }

    /// Adds, nudges, teleports and removes some boxes, and returns those that it placed.
    std::vector<Proxy> stir() {
        std::vector<Proxy> moved;
        for (std::uint32_t id = 0; id < 120; ++id) {
            const int action = below(10);
            if (action == 0 && boxes_.erase(id) > 0) broad_phase_->remove(id);
            if (action == 1) moved.push_back({random_box(), id});
            if (action > 6 && boxes_.contains(id)) {
                moved.push_back({shifted(boxes_[id], grid_point(9) - Vec2{4, 4}), id});
            }
        }
        for (const Proxy& proxy : moved) boxes_[proxy.id] = proxy.bounds;
        broad_phase_->place(moved);
        return moved;
    }

    [[nodiscard]] const std::map<std::uint32_t, Bounds>& boxes() const { return boxes_; }

private:
    int below(int limit) { return static_cast<int>(random_() % limit); }
    Vec2 grid_point(int limit) {
        return {static_cast<float>(below(limit)), static_cast<float>(below(limit))};
    }

    BroadPhase* broad_phase_;
    Vec2 origin_;
    std::mt19937 random_{7};
    std::map<std::uint32_t, Bounds> boxes_;
};

void expect_query_complete(BroadPhase& broad_phase, Crowd& crowd) {
    const Bounds region = crowd.random_box();
    std::vector<std::uint32_t> found;
    broad_phase.query(region, found);
    for (const std::uint32_t id : found) ASSERT_TRUE(crowd.boxes().contains(id));
    for (const auto& [id, box] : crowd.boxes()) {
        ASSERT_LE(std::ranges::count(found, id), 1);
        ASSERT_GE(std::ranges::count(found, id), meet(box, region) ? 1 : 0);
    }
}

void expect_pairs_complete(BroadPhase& broad_phase, const Crowd& crowd,
                           std::span<const Proxy> moved) {
    std::vector<IdPair> pairs;
    broad_phase.find_pairs(moved, pairs);
    std::map<std::uint64_t, int> times_found;
    for (const IdPair pair : pairs) {
        ASSERT_NE(pair.a, pair.b);
        ASSERT_TRUE(crowd.boxes().contains(pair.a) && crowd.boxes().contains(pair.b));
        ASSERT_EQ(++times_found[key_of(pair)], 1);
    }
    for (const Proxy& proxy : moved) {
        for (const auto& [id, box] : crowd.boxes()) {
            if (id == proxy.id || !meet(box, proxy.bounds)) continue;
            ASSERT_TRUE(times_found.contains(key_of({id, proxy.id}))) << id << " and " << proxy.id;
        }
    }
}

TEST_P(BroadPhaseSeam, MissesAndRepeatsNothingThatTheDoubleLoopFinds) {
    const auto detector = BackendRegistry{}.find(GetParam()).make_detector({});
    for (const Vec2 origin : {Vec2{-200, -200}, Vec2{3.9e6F, -3.9e6F}}) {
        const auto broad_phase = detector->make_broad_phase();
        Crowd crowd{*broad_phase, origin};
        for (int round = 0; round < 100 && !HasFailure(); ++round) {
            expect_query_complete(*broad_phase, crowd);
            const std::vector<Proxy> moved = crowd.stir();
            expect_pairs_complete(*broad_phase, crowd, moved);
        }
    }
}

TEST_P(BroadPhaseSeam, AppendsItsAnswerFromALongRowOfTiles) {
    const auto detector = BackendRegistry{}.find(GetParam()).make_detector({});
    const auto broad_phase = detector->make_broad_phase();
    std::vector<Proxy> row;
    for (std::uint32_t id = 0; id < 50'000; ++id) {
        row.push_back({Bounds::around({16 * static_cast<float>(id), 0}, {8, 8}), id});
    }
    broad_phase->place(row);

    std::vector<std::uint32_t> found{5};
    broad_phase->query(row[40'000].bounds, found);
    EXPECT_THAT(found, testing::IsSupersetOf({5U, 39'999U, 40'000U, 40'001U}));
    EXPECT_LT(found.size(), 20U);
}

}  // namespace
}  // namespace thud::test
