#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

class ConfigFile : public testing::Test {
protected:
    [[nodiscard]] Config load(std::string_view text) const {
        return load_config(scratch.write("thud.toml", text));
    }

    Scratch scratch;
    BackendVariable unset;
};

std::string as_utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit);
        bytes += big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

TEST_F(ConfigFile, ReadsEveryKey) {
    const Config config = load(R"([world]
        backend = "chipmunk"
        gravity = [1.5, -20]
        y_axis = "up"
        steps_per_second = 120
        pixels_per_meter = 32.5
        sleep = false
        threads = 2.0
        [world.box2d3]
        substeps = 4)");
    EXPECT_EQ(config.backend, "chipmunk");
    EXPECT_EQ(config.gravity, (Vec2{1.5F, -20}));
    EXPECT_EQ(config.y_axis, YAxis::up);
    EXPECT_EQ(config.steps_per_second, 120);
    EXPECT_EQ(config.pixels_per_meter, 32.5F);
    EXPECT_FALSE(config.sleep);
    EXPECT_EQ(config.threads, 2);
    EXPECT_EQ(config.tuning.at("box2d3"), (Tuning{{"substeps", 4}}));
}

TEST_F(ConfigFile, LeavesTheRestAtItsDefault) {
    EXPECT_EQ(load("").backend, "native");
    EXPECT_EQ(gravity_of(load("[world]")), (Vec2{0, 980}));
    EXPECT_EQ(gravity_of(load("[world]\ny_axis = 'up'")), (Vec2{0, -980}));
}

TEST_F(ConfigFile, TakesNamesInAnyLetterCase) {
    const Config config = load("[world]\nbackend='Box2D'\ny_axis='UP'\n[world.Native]\nsubsteps=3");
    EXPECT_EQ(config.backend, "box2d");
    EXPECT_EQ(config.y_axis, YAxis::up);
    EXPECT_EQ(config.tuning.at("native").at("substeps"), 3);
}

TEST_F(ConfigFile, ReadsWhatWindowsEditorsSave) {
    EXPECT_FALSE(load("\xEF\xBB\xBF[world]\r\nsleep = false\r\n").sleep);
    for (const bool big_endian : {false, true}) {
        EXPECT_FALSE(load(as_utf16(u"# é 📦\r\n[world]\r\nsleep = false", big_endian)).sleep);
        EXPECT_ERROR(load(as_utf16(u"[world]\r\nbackend = 'é📦'", big_endian)), ":2:", "'é📦'");
    }
    EXPECT_ERROR(load("\xFF\xFE["), "thud.toml", "UTF-16");
    EXPECT_ERROR(load("# caf\xE9\n[world]"), "thud.toml:1", "save the file as UTF-8");
}

TEST_F(ConfigFile, NamesTheLineAndCauseOfAnError) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"gravty = [0, 1]", "did you mean 'gravity'"},
        {"Sleep = true", "did you mean 'sleep'"},
        {"backend = 'chipmonk'", "did you mean 'chipmunk'"},
        {"backend = native", "quotes"},
        {"backend = 3", "backend must be text in quotes, not 3"},
        {"gravity = 980", "gravity must be two numbers"},
        {"gravity = [0, 9, 8]", "not [0, 9, 8]"},
        {"gravity = [0, nan]", "finite"},
        {"gravity = [0, 1e300]", "1e+300"},
        {"y_axis = 'left'", "known: down, up"},
        {"steps_per_second = 0", "steps_per_second"},
        {"pixels_per_meter = -1", "pixels_per_meter"},
        {"sleep = 'yes'", "true or false"},
        {"threads = 1.5", "whole number"},
        {"native = 4", "native must be a table"},
        {"chipmunk.iteration = 4", "did you mean 'iterations'"},
        {"box2d3.substeps = 0", "box2d3.substeps"},
        {"[world.chipmnk]", "did you mean 'chipmunk'"},
        {"[wrld]", "did you mean 'world'"},
    };
    for (const auto& each : cases) {
        EXPECT_ERROR(load("[world]\n\n" + each.first + "\n"), "thud.toml:3: ", each.second);
    }
    EXPECT_ERROR(load("backend = 'native'"), "thud.toml:1: ", "under a [world] line");
}

TEST_F(ConfigFile, SaysWhyAFileCannotBeRead) {
    EXPECT_ERROR(load_config(scratch.path() / "absent.toml"), "absent.toml", "No such file");
    EXPECT_ERROR(load_config(scratch.path()), scratch.path().string(), "folder");
}

TEST_F(ConfigFile, TheEnvironmentBeatsTheFileUnlessBlank) {
    const BackendVariable named("Chipmunk");
    EXPECT_EQ(load("[world]\nbackend = 'box2d2'").backend, "chipmunk");
    const BackendVariable blank(" ");
    EXPECT_EQ(load("[world]\nbackend = 'box2d2'").backend, "box2d2");
}

TEST_F(ConfigFile, KnowsTheCallersOwnBackends) {
    const std::vector<BackendSchema> own{{"mine", {{"softness", 0.5, 0, 1, false}}}};
    const auto path = scratch.write("a.toml", "[world]\nbackend = 'mine'\nmine.softness = 0.25");
    EXPECT_EQ(load_config(path, own).tuning.at("mine").at("softness"), 0.25);
    EXPECT_ERROR(load_config(path), "a.toml:3", "'mine'");
}

TEST_F(ConfigFile, LayersKeyByKey) {
    const auto under = scratch.write("under.toml", R"([world]
        sleep = false
        steps_per_second = 30
        chipmunk = { substeps = 2, iterations = 5 })");
    const auto over =
        scratch.write("over.toml", "[world]\nsteps_per_second = 60\nchipmunk.iterations = 7");
    const LayeredConfig layers = layer_config(layer_config({}, under), over);
    EXPECT_FALSE(layers.config.sleep);
    EXPECT_EQ(layers.config.steps_per_second, 60);
    EXPECT_EQ(layers.config.tuning.at("chipmunk"), (Tuning{{"substeps", 2}, {"iterations", 7}}));
    EXPECT_EQ(layers.origins.at("sleep"), under.string() + ":2");
    EXPECT_EQ(layers.origins.at("steps_per_second"), over.string() + ":2");
}

}  // namespace
}  // namespace thud::test
