// A world that is driven through C stands, to the last bit, as one that is given the same in C++.

#include "c/calls.hpp"

namespace thud::test {
namespace {

THUD_IN_C_ON_EVERY_BACKEND(SameGame);

/// Makes a call in both languages, steps both worlds, and compares them.
#define BOTH(in_c, in_cpp)     \
    OK(in_c);                  \
    static_cast<void>(in_cpp); \
    agree(world, twin, #in_c)

void agree(ThudWorld world, World& twin, const char* after) {
    OK(thud_step(world));
    twin.step();
    EXPECT_EQ(get<std::uint64_t>(thud_state_hash, world), twin.state_hash()) << after;
}

TEST_P(SameGame, ThroughEveryFieldAndEditOfABody) {
    World twin = new_world({.measure_contacts = true});
    ThudBodyPart part = thud_default_part();
    part.name = "lid";
    part.shape = thud_rect(0, 0, 9, 3);
    part.density = 2;
    part.restitution = 0.5F;
    part.mask = 6;
    ThudBodyDef def = thud_default_body();
    def.shape = thud_capsule({-4, 0}, {4, 1}, 3);
    def.position = {1, 2};
    def.angle = 30;
    def.velocity = {3, 4};
    def.spin = 45;
    def.linear_damping = 0.25F;
    def.filter = {1, 2, 3, 4};
    def.parts = &part;
    def.part_count = 1;
    def.center_of_mass.y = 1;
    ThudBody body{};
    BOTH(thud_create_body(world, &def, &body),
         twin.create({.shape = Shape::capsule({-4, 0}, {4, 1}, 3),
                      .position = {1, 2},
                      .angle = degrees(30),
                      .velocity = {3, 4},
                      .spin = degrees(45),
                      .linear_damping = 0.25F,
                      .filter = {1, 2, 3, 4},
                      .parts = {{.name = "lid",
                                 .shape = Rect{{0, 0}, {9, 3}},
                                 .density = 2,
                                 .restitution = 0.5F,
                                 .mask = 6}},
                      .center_of_mass = {0, 1}}));
    const BodyId b = id(body);
    BOTH(thud_set_density(world, body, 3), twin.set_density(b, 3));
    BOTH(thud_set_friction(world, body, 0.1F), twin.set_friction(b, 0.1F));
    BOTH(thud_set_restitution(world, body, 0.2F), twin.set_restitution(b, 0.2F));
    BOTH(thud_set_angular_damping(world, body, 2), twin.set_angular_damping(b, 2));
    BOTH(thud_set_gravity_scale(world, body, -1), twin.set_gravity_scale(b, -1));
    BOTH(thud_set_surface_speed(world, body, 7), twin.set_surface_speed(b, 7));
    BOTH(thud_set_mass(world, body, 50), twin.set_mass(b, 50));
    BOTH(thud_set_inertia(world, body, 900), twin.set_inertia(b, 900));
    BOTH(thud_set_center_of_mass(world, body, {THUD_UNSET, THUD_UNSET}),
         twin.set_center_of_mass(b, {}));
    BOTH(thud_set_spin(world, body, 90), twin.set_spin(b, degrees(90)));
    BOTH(thud_apply_impulse_at(world, body, {500, 0}, {0, 9}),
         twin.apply_impulse(b, {500, 0}, {0, 9}));
    BOTH(thud_apply_force_at(world, body, {0, 900}, {7, 0}), twin.apply_force(b, {0, 900}, {7, 0}));
    BOTH(thud_apply_torque(world, body, 800), twin.apply_torque(b, 800));
    BOTH(thud_teleport_pose(world, body, {{5, 6}, 70}), twin.teleport(b, {5, 6}, degrees(70)));
    BOTH(thud_set_part_enabled(world, body, "lid", false), twin.set_part_enabled(b, "lid", false));
    ThudExplosionDef blast = thud_default_explosion();
    blast.center = {-30, 0};
    blast.impulse = 40;
    BOTH(thud_explode(world, &blast, nullptr, nullptr),
         twin.explode({.center = {-30, 0}, .impulse = 40}));
    BOTH(thud_grab(world, body, {5, 6}, THUD_DRAG_BLOCK), twin.grab(b, {5, 6}, DragMode::block));
    BOTH(thud_drag(world, body, {9, 6}), twin.drag(b, {9, 6}));
    BOTH(thud_release(world, body, THUD_DROPPED), twin.release(b, Release::dropped));
    BOTH(thud_set_motion(world, body, THUD_KINEMATIC), twin.set_motion(b, Motion::kinematic));
    BOTH(thud_move_to_pose(world, body, {{8, 8}, 10}), twin.move_to(b, {8, 8}, degrees(10)));

    OK(thud_set_user(world, body, 77));
    const auto read = get<ThudBodyDef>(thud_definition, world, body);
    EXPECT_EQ(read.motion, THUD_KINEMATIC);
    EXPECT_NEAR(read.angle, 10, 1e-3);
    EXPECT_EQ(read.friction, 0.1F);
    EXPECT_EQ(read.mass, 50);
    EXPECT_EQ(read.center_of_mass.x, THUD_UNSET);
    EXPECT_EQ(read.user, 77U);
    ASSERT_EQ(read.part_count, 1U);
    EXPECT_STREQ(read.parts[0].name, "lid");
    EXPECT_EQ(read.parts[0].mask, 6);
    EXPECT_EQ(read.parts[0].category, THUD_UNSET_INT);
}

TEST_P(SameGame, ThroughJointsAndTheirEdits) {
    World twin = new_world({.measure_contacts = true});
    const ThudBody door = add(THUD_DYNAMIC, thud_box(40, 8), {20, 0});
    const ThudBody lamp = add(THUD_DYNAMIC, thud_circle(5), {200, 50});
    twin.create({.shape = Shape::box({40, 8}), .position = {20, 0}});
    twin.create({.shape = Shape::circle(5), .position = {200, 50}});

    ThudJointDef def = thud_default_joint(THUD_JOINT_HINGE);
    def.body = door;
    def.anchor = {0, 0};
    def.angle_limits = {-10, 40};
    def.motor = {90, 1e6F, 0, 0};
    ThudJoint joint{};
    JointId j;
    BOTH(thud_create_joint(world, &def, &joint),
         j = twin.create_joint({.body = id(door),
                                .anchor = {0, 0},
                                .angle_limits = {degrees(-10), degrees(40)},
                                .motor = Motor::turning(degrees(90), 1e6F)}));
    EXPECT_EQ(get<ThudJointDef>(thud_joint_definition, world, joint).angle_limits.max, 40);
    EXPECT_EQ(get<ThudJointState>(thud_joint_state, world, joint).angle,
              twin.joint_state(j).angle.degrees());
    BOTH(thud_set_angle_limits(world, joint, {THUD_UNSET, THUD_UNSET}),
         twin.set_angle_limits(j, {}));
    BOTH(thud_set_motor(world, joint, {}), twin.set_motor(j, {}));
    BOTH(thud_set_spring(world, joint, 3, 0.25F), twin.set_spring(j, 3, 0.25F));

    def = thud_default_joint(THUD_JOINT_ROD);
    def.body = lamp;
    def.base_anchor = {200, 0};
    def.user = 5;
    BOTH(
        thud_create_joint(world, &def, &joint),
        j = twin.create_joint({.kind = JointKind::rod, .body = id(lamp), .base_anchor = {200, 0}}));
    BOTH(thud_set_length(world, joint, 45), twin.set_length(j, 45));
    EXPECT_EQ(list<ThudJoint>(thud_joints, world).size(), 2U);
    BOTH(thud_set_break_force(world, joint, 1), twin.set_break_force(j, 1));
    const auto broken = list<ThudJointBreak>(thud_broken_joints, world);
    ASSERT_EQ(broken.size(), 1U);
    EXPECT_EQ(broken[0].user, 5U);
    EXPECT_FALSE(get<bool>(thud_contains_joint, world, joint));
}

TEST_P(SameGame, ReportsEventsHitsAndParts) {
    World twin = new_world({.measure_contacts = true});
    const ThudBody floor = add_floor();
    const ThudBody ball = add(THUD_DYNAMIC, {}, {0, -60});
    twin.create({.motion = Motion::fixed, .shape = Shape::box({2000, 20}), .position = {0, 10}});
    twin.create({.position = {0, -60}});
    ThudBodyPart part = thud_default_part();
    part.name = "tyre";
    part.shape = thud_circle(10);
    BOTH(thud_add_part(world, ball, &part),
         twin.add_part(id(ball), {.name = "tyre", .shape = Shape::circle(10)}));
    OK(thud_set_user(world, ball, 9));
    std::string log;
    OK(thud_on_begin(
        world, 1, 1,
        [](const ThudContactEvent*, void* to) { *static_cast<std::string*>(to) += "begin "; }, &log,
        nullptr));
    OK(thud_on_hit(
        world,
        [](const ThudContactHit* hit, void* to) { *static_cast<std::string*>(to) += hit->part_b; },
        &log, nullptr));
    int begins = 0;
    int hits = 0;
    for (int step = 0; step < 40; ++step) {
        agree(world, twin, "a step");
        for (const ThudContactEvent& event : list<ThudContactEvent>(thud_events, world)) {
            begins += event.began ? 1 : -1;
            EXPECT_EQ(event.user_b, 9U);
            EXPECT_EQ(vec(event.normal), twin.events()[0].normal);
            EXPECT_EQ(event.approach_speed, twin.events()[0].approach_speed);
        }
        for (const ThudContactHit& hit : list<ThudContactHit>(thud_hits, world)) {
            ++hits;
            EXPECT_EQ(hit.speed, twin.hits()[0].speed);
            EXPECT_EQ(hit.impulse, twin.hits()[0].impulse);
            EXPECT_EQ(hit.cell_a.row, -1);
        }
        EXPECT_EQ(list<ThudPartEvent>(thud_part_events, world).size(), twin.part_events().size());
    }
    EXPECT_EQ(begins, 1);
    EXPECT_EQ(hits, 1);
    EXPECT_EQ(log, "begin tyre");
    EXPECT_EQ(get<float>(thud_contact_force, world, floor, ball),
              twin.contact_force(id(floor), id(ball)));
    const auto points = list<ThudContactPoint>(thud_contact_points, world, ball);
    ASSERT_EQ(points.size(), 1U);
    EXPECT_STREQ(points[0].part, "tyre");
    EXPECT_EQ(list<ThudPartOfBody>(thud_part_contacts, world, ball, "tyre").size(), 1U);
}

#undef BOTH

}  // namespace
}  // namespace thud::test
