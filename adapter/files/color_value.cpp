#include <array>
#include <charconv>

#include "scene_tables.hpp"

namespace thud::files {
namespace {

struct NamedColor {
    std::string_view name;
    Color color;
};

// The values are those of CSS.
constexpr auto named_colors = std::to_array<NamedColor>({
    {"black", {0, 0, 0}},      {"white", {255, 255, 255}},  {"gray", {128, 128, 128}},
    {"grey", {128, 128, 128}}, {"silver", {192, 192, 192}}, {"red", {255, 0, 0}},
    {"orange", {255, 165, 0}}, {"gold", {255, 215, 0}},     {"yellow", {255, 255, 0}},
    {"lime", {0, 255, 0}},     {"green", {0, 128, 0}},      {"teal", {0, 128, 128}},
    {"cyan", {0, 255, 255}},   {"blue", {0, 0, 255}},       {"navy", {0, 0, 128}},
    {"purple", {128, 0, 128}}, {"magenta", {255, 0, 255}},  {"pink", {255, 192, 203}},
    {"brown", {165, 42, 42}},
});

using Channels = std::array<std::uint8_t, 4>;

[[noreturn]] void refuse(const Value& value) {
    value.expected(R"("#rrggbb", a name such as "red", or three integers from 0 to 255)");
}

Channels read_hex(const Value& value, std::string_view digits) {
    const std::size_t width = digits.size() > 4 ? 2 : 1;
    const std::size_t count = digits.size() / width;
    if ((count != 3 && count != 4) || count * width != digits.size()) refuse(value);
    Channels channels{0, 0, 0, 255};
    for (std::size_t i = 0; i < count; ++i) {
        const char* const first = &digits[i * width];
        unsigned level = 0;
        if (std::from_chars(first, first + width, level, 16).ptr != first + width) refuse(value);
        channels.at(i) = static_cast<std::uint8_t>(width == 1 ? level * 0x11 : level);
    }
    return channels;
}

Channels read_integers(const Value& value) {
    const std::vector<Value> items = value.items();
    if (items.size() != 3 && items.size() != 4) refuse(value);
    Channels channels{0, 0, 0, 255};
    for (std::size_t i = 0; i < items.size(); ++i) {
        // Whoever writes [1.0, 0.0, 0.0] means bright red, and must not get near black.
        if (!items[i].is(Node::Kind::integer)) value.fail("color takes integers from 0 to 255");
        channels.at(i) = static_cast<std::uint8_t>(items[i].whole(0, 255));
    }
    return channels;
}

Color color_of(const Channels& channels) {
    return {channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace

Color read_color(const Value& value) {
    if (value.is(Node::Kind::array)) return color_of(read_integers(value));
    if (!value.is(Node::Kind::text)) refuse(value);
    const std::string text = folded(value.text());
    if (text.starts_with('#')) return color_of(read_hex(value, std::string_view{text}.substr(1)));
    for (const NamedColor& named : named_colors) {
        if (named.name == text) return named.color;
    }
    refuse(value);
}

}  // namespace thud::files
