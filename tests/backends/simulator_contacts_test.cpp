#include "backends/rig.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(SimulatorContacts);

TEST_P(SimulatorContacts, ABatchIsReplacedWithoutTheOthers) {
    for (const Motion motion : {Motion::fixed, Motion::kinematic}) {
        Rig rig{GetParam()};
        const BodyIndex shelf = rig.add(motion, {}, Rig::box({0, 16}), {});
        rig->set_pieces(shelf, 7, std::array{Rig::box({100, 16}), Rig::box({200, 16})});
        const std::array crates{rig.add_crate({0, -16}), rig.add_crate({100, -16}),
                                rig.add_crate({200, -16})};
        rig.run(60);
        rig->set_pieces(shelf, 7, std::array{Rig::box({100, 66})});
        for (const BodyIndex crate : crates) rig->wake(crate);
        rig.run(60);
        EXPECT_NEAR(rig.position(crates[0]).y, -16, tolerance().rest);
        EXPECT_NEAR(rig.position(crates[1]).y, 34, tolerance().rest);
        EXPECT_GT(rig.position(crates[2]).y, 400);

        rig->set_pieces(shelf, 0, {});
        rig->set_pose(shelf, {{0, 10}});
        for (const BodyIndex crate : crates) rig->wake(crate);
        rig.run(60);
        EXPECT_GT(rig.position(crates[0]).y, 400);
        EXPECT_NEAR(rig.position(crates[1]).y, 44, tolerance().rest);
    }
}

TEST_P(SimulatorContacts, ANewBatchLeavesASleepingBodyAsleep) {
    Rig rig{GetParam()};
    rig.add_ground();
    const BodyIndex body = rig.add(Motion::dynamic, {.pose = {{0, -100}}, .awake = false},
                                   Rig::box(), Rig::crate_properties());
    rig->set_pieces(body, 1, std::array{Rig::box({0, 32})});
    rig.run(10);
    EXPECT_FALSE(rig->awake(body));
    EXPECT_EQ(rig.position(body), (Vec2{0, -100}));

    rig->wake(body);
    rig.run(60);
    EXPECT_NEAR(rig.position(body).y, -48, tolerance().rest);
}

TEST_P(SimulatorContacts, ARefusedContactIsNeitherSolvedNorReported) {
    Rig rig{GetParam()};
    const BodyIndex ground = rig.add_ground(Motion::fixed, 5);
    const BodyIndex crate = rig.add_crate({0, -20});
    int asked = 0;
    rig.judge = [&](const ProposedContact& contact) {
        ++asked;
        EXPECT_EQ(contact.a == ground ? contact.tag_a : contact.tag_b, 5U);
        EXPECT_EQ(contact.a == ground ? contact.tag_b : contact.tag_a, 0U);
        return false;
    };
    rig.run(60);
    EXPECT_GT(asked, 0);
    EXPECT_FALSE(rig.ever_touched());
    EXPECT_NEAR(rig.position(crate).y, -20 + 980.0F / 2 * (1 + 1.0F / 240), 0.1F);
}

TEST_P(SimulatorContacts, ATaggedContactIsJudgedAtEveryStep) {
    Rig rig{GetParam()};
    const BodyIndex ground = rig.add_ground(Motion::fixed, 5);
    const BodyIndex crate = rig.add_crate({40, -16});
    ProposedContact last;
    bool solid = true;
    rig.judge = [&](const ProposedContact& contact) {
        last = contact;
        return solid;
    };
    rig.run(20);
    EXPECT_NEAR(rig.position(crate).y, -16, tolerance().rest);
    EXPECT_NEAR(last.gap, 0, 0.2F);
    EXPECT_GT(last.a == ground ? -last.axis.y : last.axis.y, 100 * magnitude(last.axis.x));
    EXPECT_THAT(lerp(last.points[0], last.points[1], 0.5F), is_near({40, 0}, tolerance().rest));
    ASSERT_TRUE(rig.ever_touched());

    solid = false;
    rig.run(10);
    EXPECT_GT(rig.position(crate).y, -6);
    EXPECT_FALSE(rig.changes.back().touching);

    solid = true;
    rig.run(1);
    EXPECT_TRUE(rig.changes.back().touching);
}

TEST_P(SimulatorContacts, MayCollideIsAskedAgainWhenPiecesAreSet) {
    Rig rig{GetParam()};
    rig.add_ground();
    const BodyIndex crate = rig.add_crate({0, -16});
    rig.collide = false;
    rig.run(8);
    EXPECT_GT(rig.position(crate).y, -8);
    EXPECT_FALSE(rig.ever_touched());

    rig.collide = true;
    rig->set_pieces(crate, 0, std::array{Rig::box()});
    rig.run(90);
    EXPECT_NEAR(rig.position(crate).y, -16, tolerance().rest);
}

TEST_P(SimulatorContacts, ABounceIsReportedWithItsApproachAndItsParting) {
    Rig rig{GetParam(), {}};
    const BodyIndex ground = rig.add_ground();
    BodyProperties bouncy = Rig::crate_properties();
    bouncy.restitution = 0.5F;
    const BodyIndex ball =
        rig.add(Motion::dynamic, {{{30, -31}}, {{0, 200}}}, {Convex::circle({}, 8)}, bouncy);
    rig.run(20);

    const auto hit = std::ranges::find_if(rig.changes, &ContactChange::touching);
    ASSERT_NE(hit, rig.changes.end());
    const float toward_ball = hit->a == ground ? 1 : -1;
    EXPECT_THAT(hit->point, is_near({30, 0}, 2));
    EXPECT_LT(hit->axis.y * toward_ball, 0);
    EXPECT_THAT(hit->relative_velocity * toward_ball, is_near({0, 200}, 0.1F));
    EXPECT_FALSE(rig.changes.back().touching);
    EXPECT_THAT(rig->velocity(ball).linear, is_near({0, -100}, 1));
}

TEST_P(SimulatorContacts, FlushBodiesThatDoNotPressAreNotReportedOrMoved) {
    Rig rig{GetParam(), {}};
    rig.add_ground();
    const BodyIndex crate = rig.add_crate({0, -16});
    rig.add_crate({32, -16});
    rig.run(10);
    EXPECT_FALSE(rig.ever_touched());
    EXPECT_THAT(rig.position(crate), is_near({0, -16}, tolerance().query));
}

TEST_P(SimulatorContacts, ABoxSlidesPastAFlushCorner) {
    Rig rig{GetParam()};
    rig.add(Motion::fixed, {}, Rig::box({32, 33}), {});
    const BodyIndex crate = rig.add_crate({0, 0});
    rig.run(30);
    EXPECT_GT(rig.position(crate).y, 100);
    EXPECT_NEAR(rig.position(crate).x, 0, tolerance().rest);
}

TEST_P(SimulatorContacts, EqualBodiesInOnePlaceArePushedApart) {
    for (const Piece& piece : {Rig::box(), Piece{Convex::circle({}, 16)}}) {
        Rig rig{GetParam(), {}};
        const BodyIndex first = rig.add_crate({}, piece);
        const BodyIndex second = rig.add_crate({}, piece);
        rig.run(90);
        EXPECT_GT(length_squared(rig.position(first) - rig.position(second)), 31 * 31);
    }
}

TEST_P(SimulatorContacts, AnIndexIsReusedAfterRemovalAwakeOrAsleep) {
    Rig rig{GetParam()};
    const BodyIndex ground = rig.add_ground();
    const BodyIndex lower = rig.add_crate({0, -16});
    const BodyIndex upper = rig.add_crate({0, -48});
    for (const int steps : {0, 5, 90, 90}) {
        rig.run(steps);
        rig->remove_body(ground);
        rig->remove_body(lower);
        rig->add_body(ground, Motion::fixed, {}, {});
        rig->set_pieces(ground, 3, std::array{Rig::box({0, 20}, {500, 20})});
        rig->add_body(lower, Motion::dynamic, {{{0, -16}}}, Rig::crate_properties());
        rig->set_pieces(lower, 0, std::array{Rig::box()});
        rig->wake(upper);
    }
    rig.changes.clear();
    rig.run(90);
    EXPECT_TRUE(rig.ever_touched());
    EXPECT_NEAR(rig.position(upper).y, -48, tolerance().rest);
}

}  // namespace
}  // namespace thud::test
