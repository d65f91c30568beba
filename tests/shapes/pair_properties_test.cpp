#include <thread>

#include <thud/backends.hpp>

#include "conformance/allocation_count.hpp"
#include "figures.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

constexpr Vec2 far_away{100000, -100000};
/// In pixels from touching: where an engine may differ, and where rounding may.
constexpr float engine_band = 0.1F;
constexpr float rounding_band = 0.001F;

// Calls `check(a, b)` on random figures of every ordered pair of the first `kinds` kinds.
template <class Check>
void for_random_pairs(unsigned seed, std::size_t kinds, int rounds, Check check) {
    FigureMaker maker{seed};
    for (std::size_t pair = 0; pair < kinds * kinds; ++pair) {
        for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
            SCOPED_TRACE(testing::Message()
                         << FigureMaker::kinds.at(pair / kinds) << " against "
                         << FigureMaker::kinds.at(pair % kinds) << ", round " << round);
            const Vec2 center = round % 2 == 0 ? Vec2{} : far_away;
            const Figure a = maker.make(pair / kinds, center);
            check(a, maker.make(pair % kinds, center));
        }
    }
}

// Random pairs are seldom close to touching, so this moves one to `depth` short of parted.
Figure nearly_parted(const Figure& a, const Figure& b, float depth) {
    const Vec2 move = separate(a.posed(), b.posed());
    return b.moved(move - normalized(move) * depth);
}

THUD_ON_EVERY_BACKEND(RandomPairs);

TEST_P(RandomPairs, GetTheTrueAnswerEitherWayRound) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    std::array<int, 2> answers{};
    const auto check = [&](const Figure& a, const Figure& b) {
        const bool answer = tests.overlaps(a.posed(), b.posed());
        EXPECT_EQ(tests.contact(a.posed(), b.posed()).has_value(), answer);
        const std::optional<bool> truth = clear_answer(a, b, engine_band);
        if (!truth) return;
        ++answers.at(answer ? 1 : 0);
        EXPECT_EQ(answer, *truth);
        EXPECT_EQ(tests.overlaps(b.posed(), a.posed()), *truth);
    };
    for_random_pairs(1, FigureMaker::kinds.size(), 6, [&](const Figure& a, const Figure& b) {
        check(a, b);
        check(a, nearly_parted(a, b, 0.13F));
        check(a, nearly_parted(a, b, -0.13F));
    });
    EXPECT_GT(std::ranges::min(answers), 500);
}

TEST_P(RandomPairs, ArePartedBySeparate) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    for_random_pairs(2, FigureMaker::kinds.size(), 8, [&](const Figure& a, const Figure& b) {
        const Vec2 move = tests.separate(a.posed(), b.posed());
        ASSERT_EQ(move != Vec2{}, tests.overlaps(a.posed(), b.posed()));
        if (move == Vec2{}) return;
        EXPECT_FALSE(tests.overlaps(a.posed(), b.moved(move).posed()));
        EXPECT_GT(distance_between(a, b.moved(move)), 0);
        EXPECT_NEAR(length(tests.contact(a.posed(), b.posed()).value_or(Contact{}).normal), 1,
                    1e-4);
    });
}

TEST_P(RandomPairs, ArePartedBySeparateThoughRoundingNarrowsTheRoom) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    const Shape slot = Shape::compound({Rect{{-20, -50}, {10, 100}}, Rect{{10, -50}, {10, 100}}});
    const Shape plug = Shape::box({19.97F, 10});
    const Vec2 start = far_away + Vec2{1, 0};
    const Vec2 move = tests.separate({slot, far_away}, {plug, start});
    EXPECT_FALSE(overlaps({slot, far_away}, {plug, start + move}));
}

TEST_P(RandomPairs, HaveTheLeastDepthIfConvex) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    for_random_pairs(3, FigureMaker::convex_kinds, 10, [&](const Figure& a, const Figure& b) {
        const std::optional<Contact> found = tests.contact(a.posed(), b.posed());
        if (!found) return;
        const Vec2 move = found->normal * found->depth;
        EXPECT_THAT(tests.separate(a.posed(), b.posed()), is_near(move, engine_band));
        EXPECT_GT(distance_between(a, b.moved(move + found->normal * 0.02F)), 0);
        EXPECT_TRUE(meet_all_round(a, b, std::max(found->depth - 0.02, 0.0), 24));
        EXPECT_LE(distance_between(a, figure_of(found->point)), found->depth + 0.02);
        EXPECT_LE(distance_between(b, figure_of(found->point)), found->depth + 0.02);
    });
}

TEST(PairTest, IsExactToWithinRounding) {
    int answered = 0;
    for_random_pairs(4, FigureMaker::kinds.size(), 10, [&](const Figure& a, const Figure& b) {
        for (const float depth : {0.004F, -0.004F}) {
            const Figure close = nearly_parted(a, b, depth);
            const bool answer = overlaps(a.posed(), close.posed());
            EXPECT_EQ(contact(a.posed(), close.posed()).has_value(), answer);
            if (const std::optional<bool> truth = clear_answer(a, close, rounding_band)) {
                ++answered;
                EXPECT_EQ(answer, *truth);
            }
        }
    });
    EXPECT_GT(answered, 2000);
}

TEST(PairTest, IsUnchangedByMovingTurningOrMirroringBoth) {
    FigureMaker maker{5};
    for_random_pairs(6, FigureMaker::kinds.size(), 6, [&](const Figure& a, const Figure& b) {
        const std::optional<bool> truth = clear_answer(a, b, engine_band);
        if (!truth) return;
        const Pose frame{maker.within(1000), maker.turn()};
        EXPECT_EQ(overlaps({a.shape, to_world(frame, a.pose)}, {b.shape, to_world(frame, b.pose)}),
                  *truth);
        const Affine map = Affine::placing(frame) * Affine::scaling({-3, 3});
        const Affine b_to_a = Affine::placing(to_local(a.pose, b.pose));
        EXPECT_EQ(overlaps(a.shape.transformed(map), b.shape.transformed(map * b_to_a)), *truth);
    });
}

template <class A, class B>
void check_simple_pair(const A& a, const B& b) {
    const std::optional<bool> truth = clear_answer(figure_of(a), figure_of(b), rounding_band);
    if (!truth) return;
    SCOPED_TRACE(testing::Message() << typeid(A).name() << " against " << typeid(B).name());
    EXPECT_EQ(overlaps(a, b), *truth);
    EXPECT_EQ(contact(a, b).has_value(), *truth);
    EXPECT_EQ(overlaps(figure_of(a).shape, b), *truth);
}

template <class A, class... B>
void check_against_each(const A& a, const std::tuple<B...>& others) {
    (check_simple_pair(a, std::get<B>(others)), ...);
}

TEST(PairTest, AgreesOnEveryPairOfSimpleShapes) {
    FigureMaker maker{7};
    const auto one_of_each = [&] {
        return std::tuple{maker.within(15),
                          Segment{maker.within(25), maker.within(25)},
                          Circle{maker.within(20), maker.between(1, 15)},
                          Capsule{maker.within(25), maker.within(25), maker.between(1, 8)},
                          Rect{maker.within(15), maker.within(40)},
                          RotatedRect{maker.within(20), maker.within(40), maker.turn()}};
    };
    for (int round = 0; round < 200 && !HasFailure(); ++round) {
        const auto others = one_of_each();
        std::apply([&](const auto&... shape) { (check_against_each(shape, others), ...); },
                   one_of_each());
    }
}

TEST(PairTest, AllocatesNothingForConvexShapes) {
    for_random_pairs(8, FigureMaker::convex_kinds, 4, [](const Figure& a, const Figure& b) {
        const std::size_t before = allocation_count();
        const bool hit = overlaps(a.posed(), b.posed());
        const bool met = contact(a.posed(), b.posed()).has_value();
        const bool moved = separate(a.posed(), b.posed()) != Vec2{};
        const bool simple = contact(Rect{{0, 0}, {9, 9}}, Circle{{9, 9}, 1}).has_value();
        EXPECT_EQ(allocation_count(), before);
        EXPECT_TRUE(hit == met && met == moved && simple);
    });
}

TEST(PairTest, MayShareShapesBetweenThreads) {
    FigureMaker maker{9};
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < FigureMaker::kinds.size(); ++i) figures.push_back(maker.make(i));
    const auto all_moves = [&] {
        std::vector<Vec2> moves;
        for (const Figure& a : figures) {
            for (const Figure& b : figures) moves.push_back(separate(a.posed(), b.posed()));
        }
        return moves;
    };
    std::vector<Vec2> theirs;
    std::thread other{[&] { theirs = all_moves(); }};
    const std::vector<Vec2> ours = all_moves();
    other.join();
    EXPECT_EQ(ours, theirs);
}

}  // namespace
}  // namespace thud::test
