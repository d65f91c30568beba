#include <thud/mask_file.hpp>

#include "scene_tables.hpp"

namespace thud::files {
namespace {

PixelMask read_pixels(const Value& table, std::string_view owner) {
    MaskOptions options{.y_axis = table.y_axis()};
    if (const std::optional<Value> value = table.find("threshold")) {
        options.threshold = static_cast<int>(value->whole(0, 255));
    }
    const Value image = table.require("image", owner);
    const std::filesystem::path path = image.existing_file();
    return image.blame([&] { return load_mask(path, options); });
}

}  // namespace

Shape read_mask(const Value& table) {
    return read_pixels(table, "a mask");
}

Shape read_outline(const Value& table) {
    const PixelMask mask = read_pixels(table, "an outline");
    const std::optional<Value> value = table.find("tolerance");
    const float tolerance = value ? value->real() : 1;
    return value.value_or(table).blame([&] { return mask.outline(tolerance); });
}

}  // namespace thud::files
