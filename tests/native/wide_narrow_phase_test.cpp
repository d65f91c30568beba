// The narrow phase in vector lanes, against the same contacts measured one by one.

#include "engine/engine.hpp"
#include "native/rigs.hpp"

namespace thud::test {
namespace {

Convex any_piece(SeededChoices& choose) {
    const Vec2 size{choose.between(2, 20), choose.between(2, 20)};
    const std::array shapes{Shape::circle(size.x), Shape::box(size * 2),
                            Shape::capsule({-size.x, 0}, {size.x, 0}, size.y / 2),
                            Shape::polygon({{-size.x, 0}, {size.x, 0}, {0, size.y}}),
                            Shape::polygon({{-size.x, 0},
                                            {0, -size.y},
                                            {size.x, 0},
                                            {size.x / 2, size.y},
                                            {-size.x / 2, size.y}})};
    return shapes.at(choose.below(shapes.size())).moved(choose.point(3)).pieces().front();
}

/// A heap of every kind of piece, some on one spot and some fast, falls on a floor beside a paddle.
std::vector<Pose> poses_of_heap(SeededChoices choose, bool singly) {
    EverythingCollides rules;
    native::Engine engine{{.gravity = {0, 980}}, 12, rules};
    if (singly) engine.measure_contacts_singly();
    const auto add = [&](BodyIndex body, Motion motion, const BodyState& start, const Convex& piece,
                         const BodyProperties& properties) {
        engine.add_body(body, motion, start, properties);
        engine.set_pieces(body, 0, std::array{Piece{piece, body % 11 == 5 ? 1U : 0U}});
    };
    add(0, Motion::fixed, {.pose = {{0, 200}}}, Convex::box({}, {2000, 50}),
        {.root_friction = 0.7F});
    add(1, Motion::kinematic, {.pose = {{60, 110}}, .velocity = {{}, 3}}, Convex::box({}, {50, 4}),
        {});
    const bool aligned = choose.one_in(3);
    for (BodyIndex body = 2; body < 80; ++body) {
        const Vec2 place = choose.point(120);
        const Pose pose = aligned
                              ? Pose{Vec2{std::round(place.x / 40), std::round(place.y / 40)} * 40}
                              : Pose{place, degrees(choose.between(0, 360)).rotation()};
        const float mass = choose.one_in(8) ? 3000 : choose.between(50, 400);
        add(body, Motion::dynamic, {pose, {choose.point(choose.one_in(8) ? 1500 : 50), 0}},
            any_piece(choose),
            {.mass = {mass, {}, mass * 100},
             .root_friction = choose.one_in(4) ? 0 : 0.7F,
             .restitution = choose.one_in(2) ? 0 : std::min(choose.between(0, 1.3F), 1.0F),
             .gravity_scale = 1});
    }
    std::vector<Pose> poses;
    for (int step = 0; step < 60; ++step) {
        StepReport report;
        engine.step(report);
        for (const MovedBody& moved : report.moved) poses.push_back(moved.pose);
    }
    return poses;
}

TEST(NativeWideNarrowPhase, GivesTheBitsOfContactsThatAreMeasuredOneByOne) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const std::vector<Pose> plain = poses_of_heap(SeededChoices{seed}, true);
        ASSERT_GT(plain.size(), 4000U);
        EXPECT_TRUE(poses_of_heap(SeededChoices{seed}, false) == plain) << seed;
    }
}

}  // namespace
}  // namespace thud::test
