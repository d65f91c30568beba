// Runs each page's examples in order, as a reader would, in a process and a folder of their own.

#include <cstdlib>
#include <iostream>
#include <map>
#include <vector>

#include <gtest/gtest.h>

#include <thud/backends.hpp>

#include "docs/examples/examples.hpp"
#include "files/scratch.hpp"

namespace manual {
namespace {

namespace fs = std::filesystem;

struct Page {
    void (*set_up)() = nullptr;
    /// By line.
    std::map<int, void (*)()> examples;
};

std::map<std::string, Page>& pages() {
    static std::map<std::string, Page> all;
    return all;
}

std::string text_of(const std::string& file) {
    std::ostringstream text;
    text << std::ifstream{fs::path{THUD_SOURCE_DIR} / file, std::ios::binary}.rdbuf();
    return text.str();
}

std::string renamed(std::string text, const std::map<std::string, std::string>& names) {
    for (const auto& [from, to] : names) {
        for (auto at = text.find(from); at != std::string::npos;
             at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
    }
    return text;
}

void write_files(const thud::test::Scratch& folder) {
    for (const std::string file :
         {"scenes/cave.tmx", "scenes/cave.png", "scenes/tower.toml", "shooter/ship.png"}) {
        folder.write(fs::path{file}.filename().string(), text_of("samples/" + file));
    }
    folder.write("thud.toml", "[world]\ngravity = [0, 500]\n");
    folder.write("level1.toml", "[[body]]\nshape = { type = 'circle', radius = 8 }\n");
    folder.write("game.tiled-project", R"({"folders": ["."], "propertyTypes": []})");
    folder.write("game.ldtk",
                 renamed(text_of("tests/tiled/fixtures/keep.ldtk"),
                         {{"Walls", "Collisions"}, {"Hall", "Entrance"}, {"Hero", "Player"}}));
    for (const std::string level : {"west.tmx", "east.tmx"})
        folder.write(level,
                     renamed(text_of("samples/scenes/cave.tmx"), {{"\"start\"", "\"door\""}}));
    folder.write(
        "land.world",
        R"({"type": "world", "maps": [{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 384, "y": 0}]})");
}

[[noreturn]] void run(const Page& page) {
    page.set_up();
    for (const auto& [line, example] : page.examples) {
        std::cerr << "line " << line << '\n';
        example();
        play();
    }
    std::_Exit(0);
}

bool has_both_engines() {
    const thud::BackendRegistry registry;
    return std::ranges::count_if(registry.all(), [](const auto& backend) {
               return backend.schema.name == "box2d2" || backend.schema.name == "chipmunk";
           }) == 2;
}

TEST(ManualDeathTest, EveryExampleRuns) {
    if (!has_both_engines()) GTEST_SKIP() << "some examples name Box2D and Chipmunk2D";
    ASSERT_GT(pages().size(), 15U);
    for (const auto& [name, page] : pages())
        EXPECT_EXIT(run(page), testing::ExitedWithCode(0), "") << name;
}

}  // namespace

bool add(const char* page, void (*set_up)(), int line, void (*example)()) {
    pages()[page].set_up = set_up;
    return pages()[page].examples.emplace(line, example).second;
}

}  // namespace manual

int main(int count, char** arguments) {
    testing::InitGoogleTest(&count, arguments);
    const thud::test::Scratch folder;
    manual::write_files(folder);
    std::filesystem::current_path(folder.path());
    return RUN_ALL_TESTS();
}
