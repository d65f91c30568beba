#include <png.h>
#include <zlib.h>

#include "files/scratch.hpp"
#include "masks/images.hpp"

namespace thud::test {
namespace {

struct PngFormat {
    int color_type = PNG_COLOR_TYPE_RGB_ALPHA;
    int depth = 8;
    int interlace = PNG_INTERLACE_NONE;
    /// For the types without alpha: whether a tRNS chunk makes the colour 0 clear.
    bool keyed = true;
};

// Solid is just opaque enough, and clear is just not.
std::vector<png_byte> samples_of(const std::string& row, const PngFormat& format, int channels) {
    const bool has_alpha = (format.color_type & PNG_COLOR_MASK_ALPHA) != 0;
    std::vector<png_byte> bytes;
    for (const char pixel : row) {
        for (int channel = 0; channel < channels; ++channel) {
            const int faint =
                has_alpha && channel == channels - 1 ? (1 << (format.depth - 1)) - 1 : 0;
            const int sample = faint + (pixel == '#' ? 1 : 0);
            if (format.depth == 16) bytes.push_back(static_cast<png_byte>(sample >> 8));
            bytes.push_back(static_cast<png_byte>(sample));
        }
    }
    return bytes;
}

std::string png_of(const Picture& picture, const PngFormat& format = {}) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto write = [](png_structp writer, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
    };
    png_set_write_fn(png, &file, write, [](png_structp) {});
    png_set_IHDR(png, info, static_cast<png_uint_32>(picture[0].size()),
                 static_cast<png_uint_32>(picture.size()), format.depth, format.color_type,
                 format.interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const std::array<png_color, 2> palette{};
    const std::array<png_byte, 2> alphas{127, 128};
    const png_color_16 black{};
    if (format.color_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 2);
    if (format.keyed && (format.color_type & PNG_COLOR_MASK_ALPHA) == 0) {
        png_set_tRNS(png, info, alphas.data(), format.color_type == PNG_COLOR_TYPE_PALETTE ? 2 : 0,
                     &black);
    }
    png_write_info(png, info);
    png_set_packing(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
        for (const std::string& row : picture) {
            png_write_row(png, samples_of(row, format, png_get_channels(png, info)).data());
        }
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

std::vector<PngFormat> every_format() {
    const std::vector<std::pair<int, std::vector<int>>> depths_by_type{
        {PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}}, {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
        {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},    {PNG_COLOR_TYPE_RGB, {8, 16}},
        {PNG_COLOR_TYPE_RGB_ALPHA, {8, 16}},
    };
    std::vector<PngFormat> formats;
    for (const auto& [type, depths] : depths_by_type) {
        for (const int depth : depths) {
            formats.push_back({type, depth, PNG_INTERLACE_NONE});
            formats.push_back({type, depth, PNG_INTERLACE_ADAM7});
        }
    }
    return formats;
}

TEST(MaskFile, ReadsEveryKindOfPng) {
    const Scratch folder;
    Dice dice(6);
    for (PngFormat format : every_format()) {
        SCOPED_TRACE(
            testing::PrintToString(std::array{format.color_type, format.depth, format.interlace}));
        for (const auto& [width, height] : {std::pair{1, 1}, {3, 9}, {9, 2}, {67, 19}}) {
            const Picture picture = dice.noise(width, height, 0.5F);
            const std::filesystem::path file = folder.write("a.png", png_of(picture, format));
            EXPECT_EQ(picture_of(load_mask(file)), picture);
            const MaskOptions part{.region = {{width / 3, height / 3, 1 + width / 3, 1}}};
            EXPECT_EQ(picture_of(load_mask(file, part)), picture_of(mask_of(picture, part)));
        }
        if ((format.color_type & PNG_COLOR_MASK_ALPHA) != 0) continue;
        format.keyed = false;
        const std::filesystem::path opaque = folder.write("b.png", png_of({"#.", ".."}, format));
        EXPECT_EQ(load_mask(opaque, {.threshold = 255}).solid_count(), 4);
    }
}

/// `png` with a chunk added just before another.
std::string with_chunk(std::string png, const std::string& type, const std::vector<png_byte>& data,
                       const char* before = "IDAT") {
    const auto word = [](std::size_t value) {
        std::array<png_byte, 4> bytes{};
        png_save_uint_32(bytes.data(), static_cast<png_uint_32>(value));
        return std::string(bytes.begin(), bytes.end());
    };
    const std::string body = type + std::string(data.begin(), data.end());
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return png.insert(png.find(before) - 4, word(data.size()) + body + word(sum));
}

TEST(MaskFile, FollowsEachFormOfTransparency) {
    const Scratch folder;
    const auto read = [&](int type, int depth, const std::vector<png_byte>& transparency) {
        // Each sample of the first pixel is 1, and of the second 0.
        const std::string png =
            png_of({"#."}, {.color_type = type, .depth = depth, .keyed = false});
        return picture_of(
            load_mask(folder.write("a.png", with_chunk(png, "tRNS", transparency))))[0];
    };
    for (const int depth : {1, 2, 4, 8, 16})
        EXPECT_EQ(read(PNG_COLOR_TYPE_GRAY, depth, {0, 1}), ".#");
    for (const int depth : {8, 16}) {
        EXPECT_EQ(read(PNG_COLOR_TYPE_RGB, depth, {0, 1, 0, 1, 0, 1}), ".#");
        EXPECT_EQ(read(PNG_COLOR_TYPE_RGB, depth, {0, 1, 0, 1, 0, 0}), "##");
    }
    // Entries past the end of the chunk are opaque.
    EXPECT_EQ(read(PNG_COLOR_TYPE_PALETTE, 4, {0}), "#.");
    // Some editors write the chunk beside an alpha channel, which has the last word.
    EXPECT_EQ(read(PNG_COLOR_TYPE_RGB_ALPHA, 8, {0, 1, 0, 1, 0, 1}), "#.");
    EXPECT_ERROR(read(PNG_COLOR_TYPE_PALETTE, 8, {0, 255, 0}), "a.png", "tRNS");
    EXPECT_ERROR(read(PNG_COLOR_TYPE_RGB, 8, {0, 0}), "a.png", "tRNS");
    const std::string plain = png_of({"#."}, {.color_type = PNG_COLOR_TYPE_GRAY, .keyed = false});
    EXPECT_ERROR(load_mask(folder.write("late.png", with_chunk(plain, "tRNS", {0, 0}, "IEND"))),
                 "late.png", "tRNS");
}

TEST(MaskFile, IgnoresGammaAndBackground) {
    const Scratch folder;
    const Picture picture{"#.", ".#"};
    for (const int depth : {8, 16}) {
        std::string png = png_of(picture, {.depth = depth});
        png = with_chunk(png, "gAMA", {0, 0, 0x4E, 0x20});
        png = with_chunk(png, "bKGD", {0, 9, 0, 9, 0, 9});
        png = with_chunk(png, "iCCP", {1, 2, 3});
        EXPECT_EQ(picture_of(load_mask(folder.write("a.png", png))), picture);
    }
}

TEST(MaskFile, GivesScenesAFrameOfEveryKindOfSheet) {
    const Scratch folder;
    const auto shape = [&](const std::string& keys) {
        const std::string text = "[[body]]\nshape = { image = 'a.png', " + keys + " }\n";
        return load_scene(folder.write("scene.toml", text)).bodies.at(0).def.shape;
    };
    for (const PngFormat& format : every_format()) {
        folder.write("a.png", png_of({"######", "##..##", "###.##", "##..##", "######"}, format));
        for (const std::string type : {"mask", "outline"}) {
            const Shape frame = shape("region = [2, 1, 2, 3], type = '" + type + "'");
            EXPECT_EQ(frame.bounds(), (Bounds{{-1, -0.5F}, {0, 0.5F}}));
            EXPECT_EQ(frame.frame(), (Bounds{{-1, -1.5F}, {1, 1.5F}}));
        }
    }
    const auto mask = [&](const std::string& region) {
        return shape("type = 'mask', region = " + region);
    };
    EXPECT_ERROR(mask("[2, 1, 2]"), "scene.toml:2", "[x, y, width, height]");
    EXPECT_ERROR(mask("[2, 1, 0, 1]"), "scene.toml:2", "region");
    EXPECT_ERROR(mask("[2, 1, 9, 1]"), "scene.toml:2", "inside the 6 by 5 image");
    EXPECT_ERROR(mask("[3, 1, 1, 3]"), "scene.toml:2", "no pixel is solid", "127 or less");
}

TEST(MaskFile, NamesTheFileAndWhatIsWrongWithIt) {
    const Scratch folder;
    const auto load = [&](const std::string& bytes, const MaskOptions& options = {}) {
        return load_mask(folder.write("bad.png", bytes), options);
    };
    EXPECT_ERROR(load_mask(folder.path() / "gone.png"), "gone.png", "No such file");
    EXPECT_ERROR(load_mask(folder.path()), "folder");
    EXPECT_ERROR(load(""), "bad.png", "not a PNG");
    EXPECT_ERROR(load("GIF89a and so on"), "not a PNG");

    const std::string good = png_of({"#.", ".#"}, {PNG_COLOR_TYPE_PALETTE});
    EXPECT_ERROR(load(good, {.stride = 8}), "stride");
    EXPECT_ERROR(load(good, {.region = {{1, 1, 2, 2}}}), "bad.png", "region", "2 by 2 image");
    for (std::size_t size = 8; size < good.size(); ++size) {
        EXPECT_ERROR(load(good.substr(0, size)), "bad.png", "cut short");
    }
    std::string damaged = good;
    damaged[good.find("tRNS") + 4] = 1;
    EXPECT_ERROR(load(damaged), "damaged", "tRNS");

    // These hold no pixels, so the size must be refused before any are read.
    const std::string wide = png_of({std::string(40000, '.')});
    const std::string header = wide.substr(0, wide.find("IDAT") + 4);
    EXPECT_ERROR(load(header), "16384", "40000 by 1");
    EXPECT_ERROR(load(header, {.region = {{0, 0, 1, 1}}}), "32768", "40000 by 1");
}

TEST(MaskFile, GivesScenesTheirMaskAndOutlineShapes) {
    const Scratch folder;
    folder.write("art/ramp.png", png_of({"#...", "##..", "###.", "....", "....", "...."}));
    const auto shape = [&](const std::string& keys, const std::string& world = "") {
        const std::string text = world + "[[body]]\nshape = { " + keys + " }\n";
        return load_scene(folder.write("scene.toml", text)).bodies.at(0).def.shape;
    };
    const std::string mask = "type = 'mask', image = 'art/ramp.png'";
    const std::string outline = "type = 'outline', image = 'art/ramp.png'";
    EXPECT_EQ(shape(mask).area(), 6);
    EXPECT_EQ(shape(mask + ", threshold = 127").area(), 24);
    EXPECT_EQ(shape(outline).area(), 7);
    EXPECT_EQ(shape(outline + ", tolerance = 0").area(), 6);
    for (const std::string& keys : {mask, outline}) {
        const std::string placed = keys + ", anchor = [0, 0], offset = [10, 0]";
        EXPECT_EQ(shape(placed).bounds(), (Bounds{{10, 0}, {13, 3}}));
        EXPECT_EQ(shape(placed, "[world]\ny_axis = 'up'\n").bounds(), (Bounds{{10, 3}, {13, 6}}));
        EXPECT_ERROR(shape(keys + ", threshold = 0.5"), "scene.toml:2", "threshold");
    }
    EXPECT_ERROR(shape(outline + ", tolerance = -1"), "scene.toml:2", "tolerance");
    EXPECT_ERROR(shape("type = 'mask'"), "scene.toml:2", "image");
    EXPECT_ERROR(shape("type = 'mask', image = 'scene.toml'"), "scene.toml:2", "not a PNG");
}

}  // namespace
}  // namespace thud::test
