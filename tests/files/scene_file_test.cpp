#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

/// Three lines.
constexpr const char* ball = "[[body]]\nname = 'ball'\nshape = { type = 'circle', radius = 8 }\n";

using Cases = std::vector<std::pair<std::string, std::string>>;

class SceneFile : public testing::Test {
protected:
    [[nodiscard]] Scene load(const std::string& text) const {
        return load_scene(scratch.write("scene.toml", text));
    }
    [[nodiscard]] SceneBody ball_with(const std::string& keys) const {
        return load(ball + keys).bodies.at(0);
    }
    [[nodiscard]] Shape shape(const std::string& keys, const std::string& more = "") const {
        return load("[[body]]\nshape = { " + keys + " }\n" + more).bodies.at(0).def.shape;
    }

    Scratch scratch;
    BackendVariable unset;
};

TEST_F(SceneFile, ReadsEveryBodyKey) {
    const BodyDef def = ball_with(R"(motion = "Kinematic"
        position = [1, 2.5]
        angle = 30
        velocity = [3, 4]
        spin = -90
        density = 2
        friction = 0.25
        restitution = 0.5
        linear_damping = 5
        angular_damping = 6
        gravity_scale = -1
        sensor = true
        one_way = false
        enabled = false
        group = -3
        category = 0x80000000
        mask = 0b110)")
                            .def;
    EXPECT_EQ(def.motion, Motion::kinematic);
    EXPECT_EQ(def.position, (Vec2{1, 2.5F}));
    EXPECT_EQ(def.angle, degrees(30));
    EXPECT_EQ(def.velocity, (Vec2{3, 4}));
    EXPECT_EQ(def.spin, degrees(-90));
    EXPECT_THAT((std::vector{def.density, def.friction, def.restitution, def.linear_damping,
                             def.angular_damping, def.gravity_scale}),
                testing::ElementsAre(2, 0.25F, 0.5F, 5, 6, -1));
    EXPECT_TRUE(def.sensor);
    EXPECT_FALSE(def.enabled);
    EXPECT_EQ(def.filter, (Filter{-3, 0x80000000, 6}));
    EXPECT_TRUE(ball_with("fixed_rotation = true").def.fixed_rotation);
    EXPECT_EQ(ball_with("density = 0\nmotion = 'STATIC'").def.motion, Motion::fixed);
}

TEST_F(SceneFile, ReadsEveryShapeType) {
    EXPECT_EQ(shape("type = 'point', offset = [1, 2]").bounds(), (Bounds{{1, 2}, {1, 2}}));
    EXPECT_EQ(shape("type = 'segment', points = [[0, 1], [4, 5]]").bounds(),
              (Bounds{{0, 1}, {4, 5}}));
    EXPECT_EQ(shape("type = 'Circle', radius = 3, anchor = [0, 1]").bounds(),
              (Bounds{{0, -6}, {6, 0}}));
    EXPECT_EQ(shape("type = 'BOX', size = [4, 2]").bounds(), (Bounds{{-2, -1}, {2, 1}}));
    EXPECT_EQ(shape("type = 'capsule', points = [[0, 0], [10, 0]], radius = 2").bounds(),
              (Bounds{{-2, -2}, {12, 2}}));
    EXPECT_FLOAT_EQ(shape("type = 'polygon', points = [[0, 0], [0, 3], [4, 0]]").area(), 6);
}

TEST_F(SceneFile, ReadsShapesOfManyPieces) {
    const std::string dart = "points = [[0, 0], [4, 2], [8, 0], [4, 6]]";
    EXPECT_EQ(shape("type = 'polygon', " + dart).area(), 16);
    EXPECT_EQ(shape("type = 'chain', " + dart).pieces().size(), 3U);
    EXPECT_EQ(shape("type = 'chain', closed = true, " + dart).pieces().size(), 4U);
    const Scene scene = load(R"([[body]]
        scale = [-1, 1]
        shape = [{ type = 'box', size = [4, 2] }, { type = 'circle', radius = 1, offset = [9, 0] }])");
    EXPECT_EQ(scene.bodies[0].def.shape.bounds(), (Bounds{{-10, -1}, {2, 1}}));
}

TEST_F(SceneFile, AnchorsAndOffsetsAShapeBeforeScalingIt) {
    const Shape placed =
        shape("offset = [8, 1], type = 'box', size = [20, 10], anchor = [0, 0]", "scale = [-2, 3]");
    EXPECT_EQ(placed.bounds(), (Bounds{{-56, 3}, {-16, 33}}));
}

TEST_F(SceneFile, NamesUnnamedBodiesWithoutAClash) {
    const std::string point = "[[body]]\nshape.type = 'point'\n";
    const Scene scene = load(point + point + point + "name = 'body-2'");
    EXPECT_EQ(scene.bodies.at(0).name, "body-1");
    EXPECT_EQ(scene.bodies.at(1).name, "body-2_");
    EXPECT_EQ(scene.bodies.at(2).name, "body-2");
}

TEST_F(SceneFile, ReadsColours) {
    EXPECT_EQ(ball_with("").color, std::nullopt);
    EXPECT_EQ(ball_with("color = '#C08040'").color, (Color{192, 128, 64}));
    EXPECT_EQ(ball_with("color = '#c0804020'").color, (Color{192, 128, 64, 32}));
    EXPECT_EQ(ball_with("color = '#f80'").color, (Color{255, 136, 0}));
    EXPECT_EQ(ball_with("color = 'Orange'").color, (Color{255, 165, 0}));
    EXPECT_EQ(ball_with("color = [1, 2, 3]").color, (Color{1, 2, 3}));
}

TEST_F(SceneFile, FindsImagesBesideTheScene) {
    const auto image = scratch.write("mön niveau/art/tile 箱.png", "");
    for (const char* typed : {"'art/tile 箱.png'", R"('art\tile 箱.png')", R"("art\\tile 箱.png")",
                              R"("art\tile 箱.png")"}) {
        const auto path = scratch.write("mön niveau/a.toml", std::string(ball) + "image=" + typed);
        EXPECT_EQ(load_scene(path).bodies.at(0).image, image) << typed;
    }
}

TEST_F(SceneFile, NamesTheLineOfABadBodyKey) {
    for (const auto& each : Cases{
             {"frction = 1", "did you mean 'friction'"},
             {"motion = 'statik'", "did you mean 'static'"},
             {"position = [nan, 0]", "position must be a finite number"},
             {"position = [1e9, 0]", "position"},
             {"density = 0", "density"},
             {"friction = -1", "friction"},
             {"scale = [0, 1]", "scale"},
             {"velocity = [1, 0]\nmotion = 'static'", "velocity"},
             {"mask = -1", "mask must be a whole number from 0 to 4294967295"},
             {"category = 0x100000000", "category"},
             {"image = 'absent.png'", "absent.png"},
             {R"(image = "art\crate.png")", "art/crate.png"},
             {"region = [0, 0, 8, 8]", "needs an image"},
             {"color = '#12345'", "color"},
             {"color = '#12345g'", "color"},
             {"color = [1.0, 0.0, 0.0]", "integers"},
             {"[[joint]]", "needs the key 'type'"},
             {"one_way = 1", "one_way"},
             {"[[map]]", "needs the key 'file'"},
         }) {
        EXPECT_ERROR(ball_with(each.first), "scene.toml:4: ", each.second);
    }
    EXPECT_ERROR(ball_with(ball), "scene.toml:5: ", "duplicate name 'ball'", "scene.toml:2");
    EXPECT_ERROR(load("\n[[body]]\nname = 'a'"), "scene.toml:2: ", "needs the key 'shape'");
    EXPECT_ERROR(load(""), "scene.toml:1: ", "empty");
    EXPECT_ERROR(load("[body]"), "scene.toml:1: ", "[[body]]");
}

TEST_F(SceneFile, NamesTheLineOfABadShape) {
    for (const auto& each : Cases{
             {"type = 'bx'", "did you mean 'box'"},
             {"typ = 'box'", "did you mean 'type'"},
             {"type = 'box'", "needs the key 'size'"},
             {"type = 'box', sise = [1, 1]", "did you mean 'size'"},
             {"type = 'box', size = [-4, 1]", "-4"},
             {"type = 'circle', radius = 0", "radius"},
             {"type = 'point', anchor = [0, 0]", "unknown key 'anchor' in a point shape"},
             {"type = 'segment', points = [[0, 0]]", "two points"},
             {"type = 'polygon', points = [0, 0, 1, 1]", "pairs of numbers"},
             {"type = 'polygon', points = [[0, 0], [1, 1], [2, 2]]", "polygon"},
             {"type = 'polygon', points = [[0, 0], [9, 9], [9, 0], [0, 9]]", "cross itself"},
             {"type = 'chain', points = [[0, 0]]", "two different points"},
             {"type = 'tiles', size = [8, 8], rows = ['##', '#']", "row 2"},
             {"type = 'tiles', size = [8, 0], rows = ['#']", "height"},
         }) {
        EXPECT_ERROR(shape(each.first), "scene.toml:2: ", each.second);
    }
    EXPECT_ERROR(load("[[body]]\nshape = []"), ":2: ", "at least one");
    EXPECT_ERROR(load("[[body]]\nshape = [[{ type = 'point' }]]"), ":2: ", "shape tables");
    EXPECT_ERROR(load("[[body]]\nshape = [{ type = 'point' },\n{ type = 'box' }]"), ":3: ", "size");
    EXPECT_ERROR(load("[[body]]\n[body.shape]\ntype = 'circle'\nradius = -1"), ":4: ", "radius");
}

TEST_F(SceneFile, NamesTheLineOfABadAction) {
    const std::string start = std::string(ball) + "[[action]]\n";
    for (const auto& each : Cases{
             {"at = -1\ndo = 'enable'\nbody = 'ball'", "at must be from 0"},
             {"do = 'destory'\nat = 1\nbody = 'ball'", "did you mean 'destroy'"},
             {"body = 'bal'\nat = 1\ndo = 'enable'", "did you mean 'ball'"},
             {"to = [0, 0]\nat = 1\ndo = 'enable'\nbody = 'ball'", "unknown key 'to'"},
             {"to = [1e9, 0]\nat = 1\ndo = 'teleport'\nbody = 'ball'", "position"},
         }) {
        EXPECT_ERROR(load(start + each.first), "scene.toml:5: ", each.second);
    }
    EXPECT_ERROR(load(start + "at = 1\ndo = 'teleport'\nbody = 'ball'"), ":4: ", "'to'");
    EXPECT_ERROR(load(start + "at = 1\ndo = 'drag'\nbody = 'ball'"), ":4: ", "'to'");
    EXPECT_ERROR(load(start + "at = 2\ndo = 'enable'\nbody = 'ball'\n" +
                      "[[action]]\nat = 1\ndo = 'destroy'\nbody = 'ball'"),
                 "scene.toml:4: ", "destroyed", "scene.toml:8");
    EXPECT_ERROR(ball_with("motion = 'static'\n[[action]]\ndo = 'velocity'\n"
                           "at = 1\nbody = 'ball'\nto = [1, 0]"),
                 "scene.toml:6: ", "static");
}

}  // namespace
}  // namespace thud::test
