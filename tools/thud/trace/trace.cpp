#include "trace.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <sstream>

#include <fmt/format.h>

#include <thud/detail/names.hpp>
#include <thud/mask_file.hpp>

#include "../output_file.hpp"
#include "../reports.hpp"
#include "tracing_picture.hpp"

namespace thud::command {
namespace {

struct TraceOptions {
    std::filesystem::path image;
    MaskOptions mask;
    float tolerance = 1;
    std::optional<std::filesystem::path> png;
};

PixelRect parse_region(const std::string& text) {
    std::vector<int> numbers;
    std::string spaced = text;
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream words(spaced);
    for (std::string word; words >> word;) {
        numbers.push_back(static_cast<int>(parse_whole_number("each part of --region", word)));
    }
    if (numbers.size() != 4) throw Error("--region must be X,Y,WIDTH,HEIGHT, not '" + text + "'");
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

YAxis parse_y_axis(const std::string& text) {
    const std::string name = detail::lower_case(text);
    if (name == "down") return YAxis::down;
    if (name == "up") return YAxis::up;
    throw Error("--y-axis must be down or up, not '" + text + "'");
}

std::string summary_of(const PixelMask& mask, std::span<const OutlineRing> rings) {
    const std::size_t holes = std::ranges::count(rings, true, &OutlineRing::hole);
    std::size_t points = 0;
    for (const OutlineRing& ring : rings) points += ring.points.size();
    return fmt::format("{}, {}, {}, {} points",
                       counted(mask.solid_count(), "solid pixel", "solid pixels"),
                       counted(rings.size() - holes, "island", "islands"),
                       counted(holes, "hole", "holes"), points);
}

std::string point_lines(std::span<const Vec2> points, std::size_t indent) {
    constexpr std::size_t points_per_line = 5;
    std::string lines;
    for (std::size_t i = 0; i < points.size(); ++i) {
        lines += i % points_per_line == 0 ? '\n' + std::string(indent, ' ') : " ";
        lines += fmt::format("[{}, {}],", unsigned_zero(points[i].x), unsigned_zero(points[i].y));
    }
    return lines;
}

/// TOML allows line breaks in an inline table only inside an array.
std::string shape_text(const PixelMask& mask, std::span<const OutlineRing> rings) {
    std::string text = fmt::format(R"(shape = {{ type = "polygon", image_size = [{}, {}], )",
                                   mask.width(), mask.height());
    if (rings.size() == 1) return text + "points = [" + point_lines(rings[0].points, 4) + "\n] }\n";
    text += "rings = [\n";
    for (const OutlineRing& ring : rings) {
        text += fmt::format("    [  # {}{}\n    ],\n", ring.hole ? "hole" : "island",
                            point_lines(ring.points, 8));
    }
    return text + "] }\n";
}

std::string trace_image(const TraceOptions& options) {
    std::optional<OutputFile> png;
    if (options.png) {
        check_outputs({options.image}, {options.png});
        png.emplace(*options.png);
    }
    const PixelMask mask = load_solid_mask(options.image, options.mask);
    const std::vector<OutlineRing> rings = mask.rings(options.tolerance);
    const std::string summary = summary_of(mask, rings);

    if (png) {
        const PixelRect whole{0, 0, mask.width(), mask.height()};
        const Image sprite = Image(options.image).cropped(options.mask.region.value_or(whole));
        png->write(tracing_picture(sprite, rings, options.mask.y_axis, summary).png());
        png->commit();
    }

    std::string comments = "# " + summary + "\n";
    if (mask.solid_count() == mask.width() * mask.height()) {
        comments += "# Every pixel is solid. Only transparency makes one clear, not its colour.\n";
    }
    return comments + shape_text(mask, rings);
}

}  // namespace

Command trace_command() {
    using Text = const std::string&;
    const auto options = std::make_shared<TraceOptions>();
    const auto threshold = [options](Text text) {
        options->mask.threshold = static_cast<int>(parse_whole_number("--threshold", text, 255));
    };
    const auto tolerance = [options](Text text) {
        options->tolerance = static_cast<float>(parse_number("--tolerance", text));
    };
    const auto region = [options](Text text) { options->mask.region = parse_region(text); };
    const auto y_axis = [options](Text text) { options->mask.y_axis = parse_y_axis(text); };
    return {
        "trace",
        "Print a sprite's outline, to paste into a scene",
        {
            {"IMAGE", "FILE", "The sprite, a PNG file", store_in(options->image)},
            {"--threshold", "ALPHA", "The least alpha of a solid pixel; 128", threshold},
            {"--tolerance", "PX", "How far the outline may stray from the pixels; 1", tolerance},
            {"--region", "X,Y,W,H", "One frame of a sheet, from its top left", region},
            {"--y-axis", "down|up", "That of the scene; down", y_axis},
            {"--png", "FILE", "Draw the outline over the sprite", store_in(options->png)},
        },
        [options] {
            print_result(trace_image(*options));
            return exit_done;
        }};
}

}  // namespace thud::command
