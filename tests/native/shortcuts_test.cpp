// What the engine skips or keeps from step to step must change nothing that a game can see.

#include <thud/geometry/collide.hpp>

#include "engine/engine.hpp"
#include "engine/scene_order.hpp"
#include "native/rigs.hpp"

namespace thud::test {
namespace {

World crowded_room() {
    World world = make_world({.backend = "native", .gravity = Vec2{0, 100}});
    SeededChoices choose{1};
    const std::vector<std::string> rows{"#...#", "#...#", "#...#", "#####"};
    world.create({.motion = Motion::fixed, .shape = TileGrid::from_rows(rows, {32, 32})});
    for (int i = 0; i < 10; ++i) {
        world.create({.shape = i % 2 == 0 ? Shape::circle(11) : Shape::box({24, 18}),
                      .position = Vec2{80, 60} + choose.point(25)});
    }
    return world;
}

void change_who_collides(World& world, SeededChoices choose) {
    const std::vector<BodyId> bodies = world.bodies();
    const std::size_t first = choose.below(bodies.size());
    const BodyId a = bodies[first];
    const BodyId b = bodies[(first + 1 + choose.below(bodies.size() - 1)) % bodies.size()];
    const std::vector<JointId> joints = world.joints();
    const std::size_t kind = choose.below(10);
    if (kind == 0) world.set_filter(a, {.group = choose.one_in(3) ? -1 : 0});
    if (kind == 1) world.set_enabled(a, !choose.one_in(4));
    if (kind == 2 && first > 0) world.set_sensor(a, choose.one_in(8));
    if (kind == 3 && first > 0)
        world.set_motion(a, choose.one_in(4) ? Motion::kinematic : Motion::dynamic);
    if (kind == 4 || kind == 5) world.set_ignored(a, b, !world.ignored(a, b));
    if (kind == 6 && world.motion(a) == Motion::dynamic) {
        JointDef rope = JointDef::rope(a, world.position(a), b, world.position(b) + Vec2{0, 5});
        if (choose.one_in(2)) rope.break_force = 1000;
        world.create_joint(rope);
    }
    if (kind == 7 && !joints.empty()) world.destroy_joint(joints[choose.below(joints.size())]);
    if (kind > 7 && first > 0) world.teleport(a, Vec2{80, 60} + choose.point(25));
}

// A world that has just been restored remembers no search, so it asks about every pair again.
TEST(NativeShortcuts, APairThatWasRefusedCollidesAsSoonAsItMay) {
    for (std::uint32_t game = 0; game < 6; ++game) {
        World quick = crowded_room();
        World plain = crowded_room();
        for (std::uint32_t step = 0; step < 250; ++step) {
            plain.restore(plain.snapshot());
            for (World* world : {&quick, &plain}) {
                change_who_collides(*world, SeededChoices{1000 * game + step});
                world->step();
            }
            for (const BodyId body : quick.bodies()) {
                ASSERT_EQ(quick.pose(body), plain.pose(body)) << game << ", step " << step;
            }
        }
    }
}

// How far a turn moves the body's own pieces says nothing of what is joined to it.
TEST(NativeShortcuts, AJointFollowsEveryTurnOfAMovingBaseOfAnySize) {
    SeededChoices choose{2};
    for (int trial = 0; trial < 30; ++trial) {
        World world = make_world({.backend = "native", .gravity = Vec2{}});
        const Shape shape = trial % 3 == 0 ? Shape{} : Shape::circle(choose.between(1, 50));
        const BodyId hub = world.create({.motion = Motion::kinematic,
                                         .shape = shape,
                                         .velocity = choose.point(trial % 2 == 0 ? 0 : 20),
                                         .spin = degrees(choose.between(1, 10)),
                                         .sensor = trial % 3 == 1});
        const BodyId blade = world.create(ball_at({100, 0}));
        world.create_joint(JointDef::weld(blade, hub));
        run_steps(world, 5);
        const Angle turned = world.angle(hub) + degrees(choose.between(-40, 40));
        world.teleport(hub, world.position(hub), turned);
        run_steps(world, 120);
        EXPECT_THAT(world.position(blade), is_near(to_world(world.pose(hub), Vec2{100, 0}), 0.5F))
            << trial;
    }
}

constexpr int cave_cells = 160;
constexpr float cave_size = 8 * cave_cells;

World cave_with_fliers(std::uint32_t seed) {
    World world = make_world({.backend = "native"});
    SeededChoices choose{seed};
    TileGrid grid(cave_cells, cave_cells, {8, 8});
    for (int row = 0; row < cave_cells; ++row) {
        for (int column = 0; column < cave_cells; ++column) {
            if (choose.one_in(60)) grid.set({column, row}, Tile::solid());
        }
    }
    world.create({.motion = Motion::fixed, .shape = grid});
    for (int i = 0; i < 3; ++i) {
        world.create({.shape = i == 0 ? Shape::box({14, 6}) : Shape::circle(5),
                      .position = Vec2{cave_size, cave_size} / 2 + choose.point(300),
                      .velocity = choose.point(i == 1 ? 9000 : 1500),
                      .restitution = choose.between(0, 1)});
    }
    return world;
}

TEST(NativeShortcuts, TilesThatArriveAsNeededActAsIfAllWereThere) {
    int hits = 0;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        World quick = cave_with_fliers(seed);
        World plain = cave_with_fliers(seed);
        // It touches nothing, but keeps every tile loaded.
        plain.create({.shape = Shape::box({2 * cave_size, 2 * cave_size}),
                      .gravity_scale = 0,
                      .filter = {.mask = 0}});
        for (int step = 0; step < 120; ++step) {
            hits += count_begins(run_steps(quick, 1));
            plain.step();
            for (const BodyId body : quick.bodies()) {
                ASSERT_EQ(quick.pose(body), plain.pose(body)) << seed << ", step " << step;
            }
        }
    }
    EXPECT_GT(hits, 100);
}

struct NothingIsRefused final : ContactRules {
    [[nodiscard]] bool may_collide(BodyIndex /*a*/, BodyIndex /*b*/) const override { return true; }
    [[nodiscard]] bool accepts(const ProposedContact& /*contact*/) override { return true; }
};

// Of a ball or a box that rolls, slides or rests on a plank that slowly tilts.
Vec2 end_of_ride(SeededChoices choose, bool measure_every_step) {
    NothingIsRefused rules;
    native::Engine engine{{.gravity = {0, 980}, .sleep = false}, 12, rules};
    const Velocity plank_velocity{choose.point(10), choose.between(-0.05F, 0.05F)};
    engine.add_body(0, Motion::kinematic, {.velocity = plank_velocity}, {.root_friction = 1});
    engine.set_pieces(0, 0, std::array{Piece{Convex::box({0, 5}, {160, 5})}});

    const float radius = choose.between(5, 25);
    const Convex shape =
        choose.one_in(2) ? Convex::circle({}, radius) : Convex::box({}, {1.5F * radius, radius});
    const BodyProperties properties{.mass = {1, {}, radius * radius},
                                    .root_friction = choose.between(0, 0.3F)};
    engine.add_body(1, Motion::dynamic, {.pose = {{choose.between(-50, 50), -radius}}}, properties);
    engine.set_pieces(1, 0, std::array{Piece{shape}});

    StepReport report;
    for (int step = 0; step < 90; ++step) {
        if (measure_every_step) engine.set_properties(1, properties);
        engine.step(report);
    }
    return report.moved.back().pose.position;
}

TEST(NativeShortcuts, ContactsThatAreKeptActAsThoseMeasuredAtEveryStep) {
    int differing = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        const Vec2 quick = end_of_ride(SeededChoices{seed}, false);
        const Vec2 plain = end_of_ride(SeededChoices{seed}, true);
        EXPECT_THAT(quick, is_near(plain, 1)) << seed;
        differing += quick != plain ? 1 : 0;
    }
    EXPECT_GT(differing, 50);
}

// There are more classes here than get an index of their own.
TEST(NativeShortcuts, BodiesThatCannotMeetTheirOwnKindStillMeetEveryOther) {
    World world = native_world({});
    const auto filter_of = [](int kind) {
        return kind == 0 ? Filter{} : Filter{.category = 1U << kind, .mask = ~(1U << kind)};
    };
    std::vector<std::pair<BodyId, bool>> targets;
    for (int i = 0; i < 49; ++i) {
        const float y = 100 * static_cast<float>(i);
        const BodyId shot =
            world.create({.shape = Shape::circle(5), .position = {-30, y}, .velocity = {100, 0}});
        world.set_filter(shot, filter_of(i / 7));
        targets.emplace_back(
            world.create(
                {.shape = Shape::circle(5), .position = {0, y}, .filter = filter_of(i % 7)}),
            i == 0 || i / 7 != i % 7);
    }
    run_seconds(world, 0.5);
    for (const auto& [target, meets] : targets)
        EXPECT_EQ(world.velocity(target).x > 10, meets) << target.index;
}

/// Thin walls at any angle, and fast bodies that knock each other off their paths.
struct Crossfire {
    static constexpr BodyIndex wall_count = 12;

    explicit Crossfire(SeededChoices choose) {
        for (BodyIndex body = 0; body < wall_count + 60; ++body) {
            const bool is_wall = body < wall_count;
            const float size = choose.between(4, 14);
            pieces.push_back(is_wall            ? Convex::box({}, {10 * size, 0.5F})
                             : choose.one_in(2) ? Convex::circle({}, size)
                                                : Convex::box({}, {size, 6}));
            poses.push_back({choose.point(300), degrees(choose.between(0, 360)).rotation()});
            BodyProperties properties{.restitution = choose.between(0, 1), .gravity_scale = 1};
            BodyState start{.pose = poses.back(), .awake = true};
            if (!is_wall) {
                properties.mass = {size, {}, 30 * size};
                start.velocity = {choose.point(choose.one_in(3) ? 9000 : 300),
                                  choose.between(-9, 9)};
            }
            engine.add_body(body, is_wall ? Motion::fixed : Motion::dynamic, start, properties);
            engine.set_pieces(body, 0, std::array{Piece{pieces.back()}});
        }
    }

    [[nodiscard]] bool meets_a_wall_on_the_way(const MovedBody& move) const {
        for (int part = 0; part <= 16; ++part) {
            const Pose pose =
                interpolate(poses[move.body], move.pose, static_cast<float>(part) / 16);
            for (BodyIndex wall = 0; wall < wall_count; ++wall) {
                if (overlaps(pieces[wall].view(), pieces[move.body].view(),
                             to_local(poses[wall], pose)))
                    return true;
            }
        }
        return false;
    }

    EverythingCollides rules;
    native::Engine engine{{.gravity = {0, 500}}, 12, rules};
    std::vector<Convex> pieces;
    std::vector<Pose> poses;
};

// The world does not sweep such a body against walls.
TEST(NativeShortcuts, ABodyThatIsSaidToBeInTheOpenMetNoWallOnItsWay) {
    int in_the_open = 0;
    int met_a_wall = 0;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        Crossfire scene{SeededChoices{seed}};
        for (int step = 0; step < 12; ++step) {
            StepReport report;
            scene.engine.step(report);
            for (std::size_t i = 0; i < report.moved.size(); ++i) {
                const MovedBody& move = report.moved[i];
                const bool met = scene.meets_a_wall_on_the_way(move);
                ASSERT_FALSE(met && report.notes[i].in_the_open) << seed << ", step " << step;
                in_the_open += report.notes[i].in_the_open ? 1 : 0;
                met_a_wall += met ? 1 : 0;
                scene.poses[move.body] = move.pose;
            }
        }
    }
    EXPECT_GT(in_the_open, 1000);
    EXPECT_GT(met_a_wall, 100);
}

TEST(NativeShortcuts, TheRadixSortGivesTheOrderOfAPlainOne) {
    SeededChoices choose{3};
    // Few bodies make many ties, and many make keys that differ in every byte.
    for (const std::size_t bodies : {1U, 3U, 300U, 0xFFFFFFFFU}) {
        for (const std::uint32_t count : {0U, 1U, 95U, 96U, 97U, 1000U}) {
            native::State state;
            std::vector<native::Ranked>& items = state.scratch.ranked;
            for (std::uint32_t place = 0; place < count; ++place) {
                state.colliders.add({.batch = static_cast<std::uint32_t>(choose.below(4)),
                                     .ordinal = count - place});
                const std::uint64_t first = choose.below(bodies);
                items.push_back({first << 32U | choose.below(bodies), place});
            }
            std::vector<native::Ranked> plain = items;
            std::ranges::sort(plain, {}, [&](const native::Ranked& item) {
                return std::pair{item.body_pair, piece_order(state, {item.place, 0})};
            });
            sort_by_scene(state, [](std::uint32_t place) { return IdPair{place, 0}; });
            EXPECT_TRUE(std::ranges::equal(items, plain, {}, &native::Ranked::place,
                                           &native::Ranked::place))
                << count << " pairs of " << bodies << " bodies";
        }
    }
}

}  // namespace
}  // namespace thud::test
