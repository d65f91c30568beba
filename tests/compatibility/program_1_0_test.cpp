// A program written against release 1.0. With stored_game.hpp, backend_1_0.hpp and
// declarations_1_0.cpp it uses that release's whole API, and must go on passing as it is.

#include <thud/geometry/collide.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

TEST(ProgramOfRelease1, DoesVectorMaths) {
    Vec2 v = 2 * Vec2{1, 2} - Vec2{2, 2} / 2 + -Vec2{-2, -1} * 1;
    ((v += {1, 1}) -= {1, 1}) *= 1;
    EXPECT_EQ(length(v), 5);
    EXPECT_EQ(dot(v, v) + cross(v, perpendicular(v)) + length_squared(v), 75);
    EXPECT_EQ(max_norm(abs_each(-v)) + sum_norm(v) + magnitude(-1), 12);
    EXPECT_EQ(multiply_each(min_each(v, {1, 9}), max_each(v, {})), (Vec2{3, 16}));
    EXPECT_EQ(nearest_on_segment({}, {8, 0}, lerp({}, v, 2)), normalized({}, {6, 0}));

    const Angle right = degrees(100) - degrees(20) + -radians(0) + degrees(5) * 2;
    const Rotation turn = right.rotation();
    EXPECT_LT(degrees(89), right);
    EXPECT_NEAR(angle_of(turn).degrees() + right.radians(), 91.57F, 0.01F);
    EXPECT_EQ(unrotate(turn, rotate(turn * inverse(turn) * turn, v)), v);
    const Pose pose{v, turn};
    EXPECT_EQ(to_local(pose, to_world(pose, v)), v);
    EXPECT_EQ(to_local(pose, to_world(pose, inverse(pose))), inverse(interpolate({}, pose, 1)));

    const Affine map = Affine::moving(v) * Affine::scaling({2, 2}) * Affine::placing(pose);
    EXPECT_EQ(determinant(map), 4);
    EXPECT_EQ(map_point(inverse(map), map.origin + map_vector(map, v)), v);

    const Bounds box = merged(merged(Bounds::empty(), v), Bounds::around({}, {1, 1}));
    EXPECT_TRUE(!box.is_empty() && contains(grown(box, 1), box) &&
                meet(shifted(box, v), swept(box, v)));
    EXPECT_EQ(to_world(pose, box).size(), turned_half_size(box.size(), turn));
    EXPECT_EQ(box.center(), (Vec2{1, 1.5F}));
    EXPECT_EQ(velocity_at(Velocity{v, 1}, {1, 0}), (Vec2{3, 5}));
    EXPECT_EQ(key_of(IdPair{1, 2}), key_of(IdPair{2, 1}));
    EXPECT_EQ(OptionalVec2(3, 4), OptionalVec2{v});
}

TEST(ProgramOfRelease1, MakesShapesMasksAndGrids) {
    const std::vector<Vec2> corners{{0, 0}, {8, 0}, {0, 8}};
    const std::vector<std::vector<Vec2>> rings{corners};
    const std::vector<Shape> parts{Shape::polygon(corners),
                                   Shape::polygon_with_holes(rings).moved({9, 0})};
    const Shape shape =
        Shape::compound(parts).anchored({0, 0}).transformed(Affine::scaling({2, 1}));
    EXPECT_EQ(shape.area(), 128);
    EXPECT_EQ(shape.frame(), shape.bounds(Pose{}));
    EXPECT_EQ(Shape::chain(corners, true).pieces().size(), 3U);
    EXPECT_TRUE(Shape{}.is_empty());

    const std::vector<std::uint8_t> pixels(std::size_t{4} * 8 * 8, 200);
    const PixelMask mask =
        PixelMask::from_rgba(pixels.data(), 8, 8, {.threshold = 100, .region = {0, 0, 4, 2}});
    EXPECT_EQ(mask.width() * mask.height(), mask.solid_count());
    EXPECT_TRUE(mask.solid(0, 0) && !mask.rings(0.5F).at(0).hole);

    const TileGrid grid{3, 2, {16, 16}};
    EXPECT_EQ(grid.cell_size() * static_cast<float>(grid.columns() * grid.rows()), (Vec2{96, 96}));
    const Cell cell = grid.cell_at(grid.center_of({2, 1}, Pose{}), Pose{});
    EXPECT_TRUE(grid.contains(cell) && grid.walkable(cell) && grid.at(cell).is_empty());
    EXPECT_TRUE(grid.shape().area() == 0 && Tile::solid().is_solid() && !Tile::solid().is_shaped());
    EXPECT_EQ(Tile::shaped(shape).shape().area(), 128);
}

template <class A, class... Others>
bool overlaps_all(const A& a, const Others&... others) {
    return (... && (overlaps(a, others) && overlaps(others, a) &&
                    overlaps(PosedShape{a}, PosedShape{others}) &&
                    meet(bounds_of(others), Shape{others}.bounds())));
}

TEST(ProgramOfRelease1, TestsPairsWithNoWorld) {
    const Segment segment{{-2, 0}, {2, 0}};
    const Circle circle{{}, 2};
    const Capsule capsule{{-2, 0}, {2, 0}, 1};
    const Rect rect{{-2, -2}, {4, 4}};
    const RotatedRect turned{{}, {4, 4}, degrees(30).rotation()};
    EXPECT_TRUE(overlaps_all(Vec2{}, circle, capsule, rect, turned));
    EXPECT_TRUE(overlaps_all(Segment{{0, -1}, {0, 1}}, segment, circle, capsule, rect, turned));
    EXPECT_TRUE(overlaps_all(circle, circle, capsule, rect, turned) &&
                overlaps_all(capsule, capsule, rect, turned));
    EXPECT_TRUE(overlaps_all(rect, rect, turned) && overlaps_all(turned, turned));
    EXPECT_TRUE(rect_overlaps_rect(0, 0, 2, 2, 1, 1, 2, 2) &&
                circle_overlaps_circle(0, 0, 2, 1, 1, 2));
    EXPECT_TRUE(rect_overlaps_circle(0, 0, 2, 2, 1, 1, 2) &&
                rotated_rect_overlaps_circle(0, 0, 2, 2, degrees(9), 1, 1, 2));

    const PosedShape box{Shape::box({4, 4}), {3, 0}, degrees(0)};
    const PosedShape same{box.shape(), box.pose()};
    PairTests on_backend{BackendRegistry{}.find("native")};
    EXPECT_TRUE(on_backend.overlaps(rect, same));
    EXPECT_EQ(contact(rect, box)->depth + on_backend.contact(rect, box)->depth, 2);
    EXPECT_THAT(separate(rect, box) + on_backend.separate(rect, box), is_near({2, 0}, 0.01F));

    ShapeBatch<Circle> batch{std::vector{circle, circle}};
    batch.push_back(circle);
    batch.set(0, Circle{{50, 0}, batch[1].radius});
    BatchHits hits;
    overlaps_each(rect, batch, hits);
    hits.for_each([&](std::size_t index) { EXPECT_TRUE(index > 0 && hits[index]); });
    overlaps_each(batch, batch, hits);
    EXPECT_EQ(hits.count() + hits.size(), 2 * batch.size());
    batch.clear();

    const Convex square = Convex::box({}, {2, 2}, Rotation{});
    EXPECT_EQ(collide(square.view(), square.view(), {{3, 0}}, 1).gap, -1);
    EXPECT_TRUE(
        overlaps(Convex::circle({}, 1).view(), Convex::capsule({}, {1, 0}, {1, 0}, 1).view(), {}));
    EXPECT_EQ(bounds_of(square.view(), Pose{}), bounds_of(rect));
}

THUD_ON_EVERY_BACKEND(GameOfRelease1);

TEST_P(GameOfRelease1, ReadsBodiesAndHearsOfContacts) {
    World world = new_world();
    int tag = 0;
    const BodyId floor = add_floor(world);
    const BodyId crate =
        world.create({.shape = Shape::box({32, 32}), .position = {0, 370}, .user = &tag});
    int heard = 0;
    const ContactHandler count = [&](const ContactEvent& event) {
        heard +=
            event.began() && !event.ended() && event.involves(crate) && event.other(crate) == floor
                ? 1
                : 0;
    };
    const HandlerId each = world.on_contact(count);
    world.on_begin(1, 1, count);
    world.on_end(1, 1, count);
    world.on_step([] {});
    world.set_time_scale(world.time_scale() * 2);
    world.set_paused(world.paused());
    for (int frame = 0; frame < 60; ++frame) EXPECT_EQ(world.advance(world.step_seconds()), 2);

    EXPECT_EQ(heard, 2);
    EXPECT_TRUE(world.remove_handler(each) && world.events().empty() && world.moved().empty());
    EXPECT_TRUE(world.contains(crate) && world.enabled(crate) && world.asleep(crate) &&
                meet(world.filter(crate), Filter{}));
    EXPECT_EQ(world.contacts(crate).size() + world.contacts().size(), world.body_count());
    EXPECT_NEAR(world.bounds(crate).max.y, floor_top, world.contact_tolerance());
    EXPECT_NEAR(
        length(world.velocity(crate)) + world.spin(crate).degrees() + world.angle(crate).degrees(),
        0, 1);
    EXPECT_EQ(world.pose(crate).position, world.position(crate));
    EXPECT_EQ(world.mass(crate), world.shape(crate).area());
    EXPECT_EQ(world.motion(crate), Motion::dynamic);
    EXPECT_TRUE(world.user(crate).as<int>() == &tag && world.user(floor).is_empty());
    EXPECT_EQ(std::hash<BodyId>{}(crate), std::hash<BodyId>{}(world.bodies().back()));
    EXPECT_ERROR(world.tiles(crate), "tile grid");
    EXPECT_ERROR(validate(BodyDef{.density = -1}), "density");

    const QueryFilter filter{.ignore = floor};
    EXPECT_EQ(world.bodies_at({0, 390}, filter), std::vector{crate});
    EXPECT_EQ(world.bodies_in(world.bounds(crate), filter),
              world.bodies_overlapping(Shape::circle(3), world.pose(crate), filter));
    EXPECT_FALSE(world.cast_ray({}, {0, 450}, filter)->started_inside());
    EXPECT_EQ(world.cast_ray_all({}, {0, 450}, {}).size(), 2U);
    EXPECT_EQ(world.cast_shape(Shape::circle(3), {}, {0, 450}, filter)->body, crate);
    world.teleport(crate, {0, 400});
    EXPECT_TRUE(world.overlaps(crate, floor));
}

TEST_P(GameOfRelease1, JoinsSwitchesAndRecords) {
    World world = new_world();
    const Recorder recorder{world};
    const BodyId a = world.create(ball_at({0, 0}));
    const BodyId b = world.create(ball_at({40, 0}));
    for (const JointDef& def :
         {JointDef::rod(a, {}, b, {40, 0}), JointDef::rope(a, {}, b, {40, 0}),
          JointDef::spring(a, {}, b, {40, 0}), JointDef::hinge(a, b, {}),
          JointDef::slider(a, b, {1, 0}), JointDef::weld(a, b), JointDef::wheel(a, b, {0, 1})}) {
        validate(def);
        const JointId joint = world.create_joint(def);
        world.step();
        EXPECT_TRUE(world.contains_joint(joint) && world.broken_joints().empty());
        EXPECT_EQ(length(world.joint_state(joint).axis) > 0, has_axis(def.kind));
        world.destroy_joint(joint);
    }
    const Snapshot snapshot = world.snapshot();
    const Recording recording = recorder.recording();
    EXPECT_EQ(snapshot.step_count(), recording.step_count());
    EXPECT_EQ(gravity_of(snapshot.config()), gravity_of(recording.config()));
    RecordingPlayer player{recording, new_world()};
    while (player.step()) EXPECT_EQ(player.refused_edits(), 0U);
    EXPECT_EQ(player.world().state_hash(), world.state_hash());

    world.switch_backend("native");
    world.switch_backend(world.find_backend(GetParam()));
    validate(world.config());
    EXPECT_EQ(shipped_schema(world.backend_name()).name, GetParam());
    EXPECT_GE(shipped_schemas().size(), BackendRegistry{}.all().size());
}

struct OldSprite {
    Vec2 at{};
    Angle turn{};
};

}  // namespace
}  // namespace thud::test

template <>
struct thud::SpriteTraits<thud::test::OldSprite> {
    using Sprite = test::OldSprite;
    static constexpr Turn positive_turn = Turn::clockwise;
    static constexpr YAxis y_axis = YAxis::down;
    static Vec2 position(const Sprite& sprite) { return sprite.at; }
    static void set_position(Sprite& sprite, Vec2 to) { sprite.at = to; }
    static Angle angle(const Sprite& sprite) { return sprite.turn; }
    static void set_angle(Sprite& sprite, Angle to) { sprite.turn = to; }
    static Vec2 size(const Sprite& /*sprite*/) { return {16, 16}; }
    static Vec2 anchor(const Sprite& /*sprite*/) { return {0.5F, 0.5F}; }
    static Vec2 pivot(const Sprite& /*sprite*/) { return {0.5F, 0.5F}; }
    static Vec2 scale(const Sprite& /*sprite*/) { return {2, 2}; }
    static Flip flip(const Sprite& /*sprite*/) { return {}; }
    static Bounds trim(const Sprite& /*sprite*/) { return {{0, 0}, {16, 16}}; }
    static Affine parent(const Sprite& /*sprite*/) { return {}; }
};

namespace thud::test {
namespace {

TEST_P(GameOfRelease1, SyncsAndMovesSprites) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    SpriteSync<OldSprite> sync{world};
    sync.set_polling(true);
    sync.set_teleport_distance(500);
    std::array<OldSprite, 8> sprites;
    float x = 0;
    for (OldSprite& sprite : sprites) sprite.at = {x += 100, 380};
    const auto made = [&](const OldSprite& sprite) { return world.create(crate_at(sprite.at)); };
    sync.add(sprites[0], {.motion = Motion::kinematic});
    sync.add(sprites[1], Fit::inscribed_circle, {});
    sync.adopt(sprites[2], made(sprites[2]), Shape{});
    sync.adopt(sprites[3], made(sprites[3]), Fit::upright_box);
    std::array links{sync.link(sprites[4], BodyDef{}), sync.link(sprites[5], Fit::rectangle, {}),
                     sync.relink(sprites[6], made(sprites[6]), Shape{}),
                     sync.relink(sprites[7], made(sprites[7]), Fit::rectangle)};
    sync.set_shape(sprites[1], Shape::box({16, 16}));
    sync.set_shape(sprites[2], Fit::rectangle);
    sync.teleport(sprites[3]);
    sync.poll(sprites[4]);
    const MoveResult moved = move_and_slide(sync, sprites[0], {0, 50}, {.platformer = true});
    EXPECT_TRUE(moved.on_ground && moved.hit(floor) && moved.hits().size() < MoveResult::max_hits);
    for (int frame = 0; frame < 60; ++frame) sync.advance(1.0 / 60);
    for (const OldSprite& sprite : sprites) {
        EXPECT_NEAR(sprite.at.y, resting_y, tolerance().rest);
        EXPECT_TRUE(sync.contains(sprite) && sync.sprite(sync.body(sprite)) == &sprite);
    }
    EXPECT_TRUE(links[0] && sync.world().contains(links[0].body()) && sync.remove(sprites[0]));
    links[0].reset();
    sync.clear();
    EXPECT_EQ(world.body_count(), 1U);
}

struct OldListener final : FrameListener, DebugCanvas {
    void before_steps() override { heard += 'b'; }
    void after_steps() override { heard += 'a'; }
    void before_restore() noexcept override { heard += 'B'; }
    void after_restore() override { heard += 'A'; }
    void world_relocated(World* /*world*/) noexcept override { heard += 'r'; }
    void line(Vec2 /*from*/, Vec2 /*to*/, DebugPart part) override { color = color_of(part); }
    void polygon(std::span<const Vec2> corners, DebugPart part) override {
        DebugCanvas::polygon(corners, part);
    }
    void circle(Vec2 center, float radius, DebugPart part) override {
        DebugCanvas::circle(center, radius, part);
    }

    std::string heard;
    Color color;
};

TEST_P(GameOfRelease1, ListensAndDraws) {
    World world = new_world();
    OldListener listener;
    world.add_listener(listener);
    const BodyId floor = add_floor(world);
    world.step();
    world.restore(world.snapshot());
    World moved = std::move(world);
    moved.remove_listener(listener);
    EXPECT_EQ(listener.heard, "baBAr");
    debug_draw(moved, listener, moved.bounds(floor), {.contacts = false});
    EXPECT_EQ(listener.color, color_of(DebugPart::fixed));
}

}  // namespace
}  // namespace thud::test
