#include <limits>

#include <thud/limits.hpp>

#include "mask_cache.hpp"
#include "masks/image_frame.hpp"
#include "scene_tables.hpp"

namespace thud::files {
namespace {

const PixelMask& read_pixels(const Value& table, std::string_view owner) {
    MaskOptions options{.y_axis = table.y_axis()};
    if (const std::optional<Value> value = table.find("threshold")) {
        options.threshold = static_cast<int>(value->whole(0, 255));
    }
    if (const std::optional<Value> value = table.find("region"))
        options.region = read_region(*value);
    const Value image = table.require("image", owner);
    const std::filesystem::path path = image.existing_file();
    return *image.blame([&] { return &table.masks().mask(path, options); });
}

}  // namespace

MaskCache& Value::masks() const {
    if (!document_->masks) document_->masks = std::make_shared<MaskCache>();
    return *document_->masks;
}

PixelRect read_region(const Value& value) {
    if (!value.is(Node::Kind::array) || value.items().size() != 4) {
        value.expected("[x, y, width, height]");
    }
    const std::vector<Value> items = value.items();
    const auto part = [&](std::size_t index, int least) {
        return static_cast<int>(items[index].whole(least, std::numeric_limits<int>::max()));
    };
    return {part(0, 0), part(1, 0), part(2, 1), part(3, 1)};
}

std::optional<PixelRect> region_cut_by(const Value& shape, const std::filesystem::path& image) {
    if (!shape.is(Node::Kind::table)) return std::nullopt;
    const std::optional<Value> region = shape.find("region");
    if (!region) return std::nullopt;
    const std::filesystem::path sheet = shape.require("image", "a mask").existing_file();
    if (sheet.lexically_normal() != image.lexically_normal()) return std::nullopt;
    return read_region(*region);
}

Shape with_image_size(const Shape& shape, const Value& value) {
    const Vec2 size = value.vec2();
    if (std::min(size.x, size.y) <= 0 || max_norm(size) > limits::coordinate) {
        value.expected("the width and height of an image");
    }
    return detail::framed(shape, {size / 2});
}

Shape read_mask(const Value& table) {
    return read_pixels(table, "a mask");
}

Shape read_outline(const Value& table) {
    const PixelMask& mask = read_pixels(table, "an outline");
    const std::optional<Value> value = table.find("tolerance");
    const float tolerance = value ? value->real() : 1;
    return value.value_or(table).blame([&] { return table.masks().outline(mask, tolerance); });
}

}  // namespace thud::files
