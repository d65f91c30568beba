#include "files/scratch.hpp"
#include "support/support.hpp"

// One scene, saved and typed in many ways. It serves as a config too.
namespace thud::test {
namespace {

const std::string clean = R"(# Café
[world]
backend = "chipmunk"
gravity = [0.0, 500.0]
y_axis = "up"
threads = 1
[world.chipmunk]
iterations = 20
[[body]]
name = "Zoë 箱"
motion = "kinematic"
friction = 2.0
group = 3
color = "red"
image = "my art/été/ship.png"
shape = { type = "box", size = [32.0, 16.0] }
[[action]]
at = 1.0
do = "disable"
body = "Zoë 箱"
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit :
         std::filesystem::path(std::u8string(text.begin(), text.end())).u16string()) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

class AsPeopleSave : public testing::Test {
protected:
    std::filesystem::path save(const std::string& text) const {
        return scratch.write("Mes scènes/niveau 1.TOML", text);
    }

    void expect_as_clean(const std::string& text) const {
        SCOPED_TRACE(testing::PrintToString(text));
        const std::filesystem::path file = save(text);
        const Scene scene = load_scene(file);
        for (const Config& config : {scene.world.config, load_config(file)}) {
            EXPECT_EQ(config.backend, "chipmunk");
            EXPECT_EQ(config.gravity, (Vec2{0, 500}));
            EXPECT_EQ(config.y_axis, YAxis::up);
            EXPECT_EQ(config.tuning.at("chipmunk").at("iterations"), 20);
        }
        const SceneBody& body = scene.bodies.at(0);
        EXPECT_EQ(body.name, "Zoë 箱");
        EXPECT_EQ(body.def.motion, Motion::kinematic);
        EXPECT_EQ(body.def.friction, 2);
        EXPECT_EQ(body.def.filter.group, 3);
        EXPECT_EQ(body.def.shape.bounds(), (Bounds{{-16, -8}, {16, 8}}));
        EXPECT_EQ(body.color, (Color{255, 0, 0}));
        EXPECT_EQ(body.image.lexically_normal(), image);
        EXPECT_THAT(body.origin, testing::EndsWith("niveau 1.TOML:9"));
        EXPECT_EQ(scene.actions.at(0).type, SceneAction::Type::disable);
        EXPECT_EQ(scene.actions.at(0).at, 1);
    }

    Scratch scratch;
    BackendVariable unset;
    const std::filesystem::path image = scratch.write("Mes scènes/my art/été/ship.png", "");
};

TEST_F(AsPeopleSave, EncodingsAndLineEnds) {
    const std::string mark = "\xEF\xBB\xBF";
    for (const std::string line_end : {"\n", "\r\n", "\r", "\r\r\n", " \t\r\n"}) {
        const std::string text = replaced(clean, "\n", line_end);
        for (const std::string& marked : {text, mark + text, mark + mark + text}) {
            expect_as_clean(marked);
            expect_as_clean(utf16(marked, false));
            expect_as_clean(utf16(marked, true));
        }
    }
    expect_as_clean(replaced(clean, "\"\n", "\"\r\n"));
    expect_as_clean(clean.substr(0, clean.size() - 1));
}

TEST_F(AsPeopleSave, LetterCaseAndNumbers) {
    for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
             {"chipmunk", "ChipMunk"},
             {"\"chipmunk\"", "' CHIPMUNK '"},
             {"\"up\"", "'Up'"},
             {"kinematic", "KINEMATIC"},
             {"box", "Box"},
             {"red", "Red"},
             {"disable", "Disable"},
             {".0", ""},
             {"= 20", "= 20.0"},
             {"= 3", "= 3.0"},
             {"threads = 1", "threads = 1.0"},
         }) {
        expect_as_clean(replaced(clean, from, to));
    }
}

TEST_F(AsPeopleSave, Backslashes) {
    const std::string path = R"("my art/été/ship.png")";
    for (const char* typed :
         {R"('my art\été\ship.png')", R"("my art\\été\\ship.png")", R"("my art\été\ship.png")",
          R"(".\my art/\u00e9té\\..\été\ship.png")"}) {
        expect_as_clean(replaced(clean, path, typed));
    }
    // TOML reads some of these as escapes, and refuses the others.
    for (const std::string name :
         {"tile", "new", "bat", "rock", "fish", "ui", "Users", "x", "elf"}) {
        const std::filesystem::path file = scratch.write("Mes scènes/art/" + name + ".png", "");
        const Scene scene = load_scene(save(replaced(clean, path, "\"art\\" + name + ".png\"")));
        EXPECT_EQ(scene.bodies.at(0).image, file);
        EXPECT_THAT(scene.files, testing::ElementsAre(file));
    }
}

TEST_F(AsPeopleSave, WhatIsUnclearGetsItsLineAndCause) {
    const auto load = [&](const std::string& from, const std::string& to) {
        return load_scene(save(replaced(clean, from, to)));
    };
    EXPECT_ERROR(load("name = \"", "name = \"a\\z"), "TOML:10: ", "'single quotes'");
    EXPECT_ERROR(load("friction ", "friction\u00A0"), "TOML:12: ", "no-break space");
    EXPECT_ERROR(load("friction = ", "friction =\u00A0"), "TOML:12: ", "no-break space");
    EXPECT_ERROR(load("\"red\"", "“red”"), "TOML:14: ", "straight quotes");
    EXPECT_ERROR(load("= 2.0", "= 2,5"), "TOML:12: ", "0.5");
    EXPECT_ERROR(load("= 2.0", "= .5"), "TOML:12: ", "0.5");
    EXPECT_ERROR(load("= 2.0", "= '2'"), "TOML:12: ", "must be a number");
    EXPECT_ERROR(load("= 2.0", "= 90°"), "TOML:12: ", "0.5");
    EXPECT_ERROR(load("= 2.0", "= 2.0\u200B"), "TOML:12: ", "invisible");
    EXPECT_ERROR(load("threads = 1", "sleep = True"), "TOML:6: ", "lower case");
    EXPECT_ERROR(load("threads = 1", "sleep = FALSE"), "TOML:6: ", "lower case");
    EXPECT_ERROR(load("{ type", "{\ntype"), "TOML:16: ", "on one line");
    EXPECT_ERROR(load("# Café", "```toml"), "TOML:1: ", "remove the ```");
    EXPECT_ERROR(load("Zoë", "Zo\xEB"), "TOML:10: ", "save the file as UTF-8");
    EXPECT_ERROR(load_scene(save(std::string("\xFF\xFE\0\0#\0\0\0", 8))), "UTF-32");
}

}  // namespace
}  // namespace thud::test
