// A large file is parsed in sections, which must not show.

#include <thud/limits.hpp>

#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

/// Of four lines each.
std::string bodies(std::size_t count) {
    std::string text;
    for (std::size_t i = 1; i <= count; ++i) {
        text += "[[body]]\nshape.type = 'circle'\nshape.radius = 1.5\nposition = [" +
                std::to_string(i) + ", 0]\n";
    }
    return text;
}

Scene scene_of(const std::string& text) {
    return load_scene(Scratch().write("big.toml", text));
}

TEST(LargeScene, KeepsItsOrderAndItsLinesHoweverManyKeysAreDotted) {
    constexpr std::size_t count = limits::scene_dotted_keys / 2 + 1;
    const Scene scene = scene_of(bodies(count) + "[world]\nsleep = false\n");
    ASSERT_EQ(scene.bodies.size(), count);
    EXPECT_FALSE(scene.world.config.sleep);
    for (std::size_t i = 0; i < count; ++i) {
        ASSERT_EQ(scene.bodies[i].def.position.x, static_cast<float>(i + 1));
        ASSERT_TRUE(scene.bodies[i].origin.ends_with(":" + std::to_string(4 * i + 1)));
    }
}

TEST(LargeScene, NamesTheLineOfALateMistake) {
    EXPECT_ERROR(scene_of(bodies(1000) + "angle = = 3\n"), "big.toml:4001:");
    EXPECT_ERROR(scene_of("[world]\n" + bodies(1000) + "[world]\n"), "big.toml:4002:", "redefine");
    EXPECT_ERROR(scene_of("world = {}\n" + bodies(1000) + "[world]\n"), ":4002:", "redefine");
}

TEST(LargeScene, MayAddToATableFarAbove) {
    const Scene tuned = scene_of("[world]\n" + bodies(1000) + "[world.native]\nsubsteps = 5\n");
    EXPECT_EQ(tuned.world.config.tuning.at("native").at("substeps"), 5);

    std::string text = bodies(1000) + "[[body]]\nname = 'last'\n";
    for (int i = 0; i < 1000; ++i) text += "[[action]]\nat = 1\ndo = 'enable'\nbody = 'last'\n";
    const Scene scene = scene_of(text + "[ \"body\" . shape ]\ntype = 'box'\nsize = [2, 3]\n");
    EXPECT_EQ(scene.bodies.back().def.shape.area(), 6);
    EXPECT_EQ(scene.actions.size(), 1000U);
}

TEST(LargeScene, IsNotCutOrCountedInsideAStringOrAComment) {
    const std::string name = bodies(1000) + std::string(99, '[') + std::string(99, '.');
    const Scene scene = scene_of("# it's " + std::string(99, '{') + "\n[[body]]\nname = \"\"\"" +
                                 name + "\\\"\"\"\"\nshape = { type = 'point' }\n" + bodies(1));
    ASSERT_EQ(scene.bodies.size(), 2U);
    EXPECT_EQ(scene.bodies[0].name, name + '"');
}

}  // namespace
}  // namespace thud::test
