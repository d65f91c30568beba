// The time and memory that each reader takes, for an input and for one ten times its size.

#include <png.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <thud/thud.hpp>

#include "files/scratch.hpp"

namespace {

using thud::Vec2;
using Work = std::function<void()>;

struct Case {
    std::string name;
    int size;
    /// Writes the file `input`, which `read` is then timed on.
    std::function<void(int size)> write;
    std::function<void(int size)> read;
};

const thud::test::Scratch& folder() {
    static const thud::test::Scratch scratch;
    return scratch;
}

std::filesystem::path input() {
    return folder().path() / "input";
}

/// Keeps one piece of work's memory from counting toward the next.
void in_own_process(const Work& work) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child != 0) return static_cast<void>(waitpid(child, nullptr, 0));
    try {
        work();
    } catch (const std::exception& error) {
        fmt::print(" {}", error.what());
    }
    std::fflush(stdout);
    std::_Exit(0);
}

double peak_mebibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;  // NOLINT(*-union-access)
}

/// In `item`, `{0}` is its number, and `{1}` and `{2}` a place for it.
auto write_items(const std::string& start, const std::string& item, const std::string& end = "") {
    return [=](int count) {
        std::string text = start;
        for (int i = 0; i < count; ++i) {
            text += fmt::format(fmt::runtime(item), i, i % 1000 * 20, i / 1000 * 20);
        }
        folder().write("input", text + end);
    };
}

/// Discs, 60 px across.
void write_png(const std::filesystem::path& path, int pixels) {
    const auto side = static_cast<png_uint_32>(std::sqrt(pixels));
    std::vector<png_byte> data(std::size_t{2} * side * side);
    for (std::size_t i = 0; i < data.size() / 2; ++i) {
        const Vec2 place{static_cast<float>(i % side % 64), static_cast<float>(i / side % 64)};
        data[2 * i + 1] = length(place - Vec2{32, 32}) < 30 ? 255 : 0;
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = image.height = side;
    image.format = PNG_FORMAT_GA;
    png_image_write_to_file(&image, path.c_str(), 0, data.data(), 0, nullptr);
}

void write_sheet_scene(int frames) {
    write_png(folder().path() / "sheet.png", frames * 64 * 64);
    const auto across = static_cast<int>(std::sqrt(frames));
    std::string text;
    for (int i = 0; i < across * across; ++i) {
        text += fmt::format(
            "[[body]]\nshape = {{ type = 'mask', image = 'sheet.png', region = [{}, {}, 64, 64] "
            "}}\n",
            i % across * 64, i / across * 64);
    }
    folder().write("input", text);
}

void write_tiles(int cells) {
    std::mt19937 random(1);
    std::string text = fmt::format(
        "<map orientation='orthogonal' width='1000' height='{0}' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='1' class='solid'/>"
        "<layer width='1000' height='{0}'><data encoding='csv'>1",
        cells / 1000);
    for (int i = 1; i < cells; ++i) text += random() % 2 == 0 ? ",0" : ",1";
    folder().write("input", text + "</data></layer></map>");
}

void add_crates(thud::World& world, int count) {
    for (int i = 0; i < count; ++i) {
        const int row = i / 1000;
        world.create(
            {.shape = thud::Shape::box({16, 16}),
             .position = Vec2{static_cast<float>(i % 1000), static_cast<float>(row)} * 16});
    }
    world.step();
}

void write_snapshot(int bodies) {
    thud::World world = thud::make_world();
    add_crates(world, bodies);
    save_snapshot(world.snapshot(), input());
}

void write_recording(int bodies) {
    thud::World world = thud::make_world();
    const thud::Recorder recorder{world};
    add_crates(world, bodies);
    save_recording(recorder.recording(), input());
}

/// `point(i, count)` gives the outline.
Case polygon_case(const std::string& name, const std::function<Vec2(int, int)>& point) {
    return {name, 10'000, [](int) {},
            [=](int count) {
                std::vector<Vec2> points;
                points.reserve(count);
                for (int i = 0; i < count; ++i) points.push_back(point(i, count));
                static_cast<void>(thud::Shape::polygon(points));
            }};
}

Vec2 on_rough_coast(int i, int count) {
    const auto radius = static_cast<float>(count + i * 37 % 23);
    return rotate(thud::degrees(360.0 * i / count).rotation(), Vec2{radius, 0});
}

/// Long, thin teeth that lean, which no triangle fits well.
Vec2 on_comb(int i, int count) {
    if (i == count - 1) return {0, -10};
    const auto x = static_cast<float>(i);
    return i % 2 == 0 ? Vec2{x, 0} : Vec2{x + 500, 500};
}

std::vector<Case> all_cases() {
    const auto scene = [](int) { static_cast<void>(thud::load_scene(input())); };
    const auto map = [](int) { static_cast<void>(thud::TiledMap(input())); };
    const auto image = [](int pixels) { write_png(input(), pixels); };
    const std::string body = "[[body]]\nname = 'b{0}'\nposition = [{1}, {2}]\n";
    const std::string box = "shape = {{ type = 'box', size = [16, 16] }}\n";
    return {
        {"Scene, bodies", 10'000, write_items("", body + box), scene},
        {"Scene, bodies with dotted keys", 10'000,
         write_items("", body + "shape.type = 'circle'\nshape.radius = 8\n"), scene},
        {"Scene, bodies with joints and actions", 10'000,
         write_items("", body + box +
                             "[[joint]]\ntype = 'hinge'\nbody = 'b{0}'\n"
                             "[[action]]\nat = 1\ndo = 'destroy'\nbody = 'b{0}'\n"),
         scene},
        {"Scene, frames of one sheet", 400, write_sheet_scene, scene},
        {"PNG to mask, pixels", 1'000'000, image,
         [](int) { static_cast<void>(thud::load_mask(input())); }},
        {"PNG to outline, pixels", 1'000'000, image,
         [](int) { static_cast<void>(thud::load_mask(input()).outline()); }},
        {"TMX, cells", 1'000'000, write_tiles, map},
        {"TMX, objects", 10'000,
         write_items("<map orientation='orthogonal' width='9' height='9' tilewidth='9' "
                     "tileheight='9'><objectgroup>",
                     "<object x='{1}' y='{2}' width='9' height='9'/>\n", "</objectgroup></map>"),
         map},
        {"JSON map, objects", 10'000,
         write_items(
             R"({"type":"map","orientation":"orthogonal","width":9,"height":9,)"
             R"("tilewidth":9,"tileheight":9,"layers":[{"type":"objectgroup","objects":[{})",
             R"(,{{"x":{1},"y":{2},"width":9,"height":9}})", "]}]}"),
         map},
        {"Snapshot and restore, bodies", 10'000, write_snapshot,
         [](int) { thud::make_world().restore(thud::load_snapshot(input())); }},
        {"Recording, bodies", 10'000, write_recording,
         [](int) { static_cast<void>(thud::load_recording(input())); }},
        polygon_case("Polygon, points of a coast", on_rough_coast),
        polygon_case("Polygon, points of a comb", on_comb),
    };
}

}  // namespace

int main() {
    static_cast<void>(folder());
    fmt::print("| Input | Size | ms | MiB | ms at ten times the size | MiB |\n");
    for (const Case& each : all_cases()) {
        fmt::print("| {} | {} |", each.name, each.size);
        for (const int size : {each.size, 10 * each.size}) {
            in_own_process([&] { each.write(size); });
            in_own_process([&] {
                const double before = peak_mebibytes();
                const std::clock_t start = std::clock();
                each.read(size);
                const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
                fmt::print(" {:.0f} | {:.0f} |", 1000 * seconds, peak_mebibytes() - before);
            });
        }
        fmt::print("\n");
    }
}
