// Files that ask for too much, given to the command with little memory and time.

#include <zlib.h>

#include <thud/limits.hpp>

#include "command/shell.hpp"
#include "limits/caps.hpp"
#include "support/support.hpp"
#include "tiled/maps.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;

std::string big_endian(std::size_t value) {
    std::string bytes;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
    return bytes;
}

const Bytef* bytes_of(const std::string& text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

/// One bit a pixel, with black transparent. `data` is the rows, each after a zero byte.
std::string png(std::size_t width, std::size_t height, const std::string& data = "") {
    const auto chunk = [](const std::string& body) {
        return big_endian(body.size() - 4) + body +
               big_endian(crc32_z(0, bytes_of(body), body.size()));
    };
    uLongf size = compressBound(data.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(data), data.size());
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR" + big_endian(width) + big_endian(height) + std::string("\1\0\0\0\0", 5)) +
           chunk(std::string("tRNS\0\0", 6)) + chunk("IDAT" + packed.substr(0, size)) +
           chunk("IEND");
}

std::string solid_png(std::size_t side) {
    return png(side, side, repeated('\0' + std::string(side / 8, '\xFF'), side));
}

std::string checkered_png(std::size_t side) {
    const std::string rows =
        '\0' + std::string(side / 8, '\x55') + '\0' + std::string(side / 8, '\xAA');
    return png(side, side, repeated(rows, side / 2));
}

std::string mask_body(const std::string& image, const std::string& more = "") {
    return "[[body]]\nmotion = 'static'\nshape = { type = 'mask', image = '" + image + "'" + more +
           " }\n";
}

class CommandLimits : public testing::Test {
protected:
    void expect_refusal(const std::string& arguments, const std::string& words,
                        int mebibytes = 512) const {
        const Outcome outcome = shell.thud(arguments, capped(mebibytes));
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }

    void expect_refused_scene(const std::string& text, const std::string& words) const {
        shell.folder.write("scene.toml", text);
        expect_refusal("run scene.toml --steps 0", words);
    }

    void write_sparse(const std::string& name, const std::string& start, std::size_t size) const {
        std::filesystem::resize_file(shell.folder.write(name, start), size);
    }

    Shell shell;
};

TEST_F(CommandLimits, TheCapOnMemoryBitesAndRunningOutIsReported) {
    if (!memory_is_capped) GTEST_SKIP() << "under a sanitizer these tests cap only the CPU time";
    write_sparse("large.toml", "#", limits::scene_bytes);
    expect_refusal("run large.toml", "not enough memory", 200);
}

TEST_F(CommandLimits, AHugeFileIsNotRead) {
    write_sparse("huge.toml", "#", limits::scene_bytes + 1);
    expect_refusal("run huge.toml", "huge.toml: cannot read the file: it has more than the limit");
    expect_refusal("run drop.toml --config huge.toml", "limit of 268435456 bytes");
    write_sparse("huge.tmx", "<", limits::scene_bytes + 1);
    expect_refusal("run huge.tmx", "bytes in a map's files");
}

TEST_F(CommandLimits, APipeThatNeverEndsIsReadOnlyToTheLimit) {
    const Outcome outcome = shell.thud("run /dev/stdin", capped(1024) + "yes '# and on' |");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("limit of 268435456 bytes"));
}

TEST_F(CommandLimits, DeepNestingIsRefusedWithItsLine) {
    const std::string key = repeated("a.", 200'000) + "a";
    expect_refused_scene("\n" + key + " = 1", "scene.toml:2: more than the limit of 32 parts");
    expect_refused_scene("[" + key + "]", "parts in a dotted key");
    expect_refused_scene(R"(x = { file = "\q\", )" + key + " = 1 }", "parts in a dotted key");
    expect_refused_scene("x = " + std::string(200'000, '['), "32 levels of nesting");
    expect_refused_scene("x = " + repeated("{ a = ", 200'000), "32 levels of nesting");
}

TEST_F(CommandLimits, ValuesAreCountedBeforeTheyAreParsed) {
    expect_refused_scene("x = [" + std::string(limits::scene_values, ','), "values in a file");
    std::string keys;
    for (std::size_t i = 0; i <= limits::scene_dotted_keys; ++i) {
        keys += "a" + std::to_string(i) + ".b = 1\n";
    }
    expect_refused_scene(keys, "dotted keys");
}

TEST_F(CommandLimits, ALongKeyIsNotCopiedForEachItem) {
    expect_refused_scene(std::string(100'000, 'k') + " = [" + repeated("1,", 100'000) + "]",
                         "unknown key");
}

TEST_F(CommandLimits, APositionMayBeAMillionPixelsOutButNotFive) {
    const std::string body = "[[body]]\nshape = { type = 'circle', radius = 8 }\nposition = ";
    shell.folder.write("far.toml", body + "[1e6, -1e6]");
    EXPECT_EQ(shell.thud("run far.toml --steps 1", capped()).status, 0);
    expect_refused_scene(body + "[5e6, 0]", "scene.toml:3: position must be");
}

TEST_F(CommandLimits, AnImagesSizeIsCheckedBeforeItIsDecoded) {
    shell.folder.write("huge.png", png(30'000, 30'000));
    shell.folder.write("wide.png", png(40'000, 8));
    shell.folder.write("vast.png", png(2'000'000'000, 2'000'000'000));
    expect_refusal("trace huge.png", "at most 16384 pixels a side");
    expect_refused_scene(mask_body("huge.png"), "huge.png: a mask's size must be at most");
    expect_refused_scene(mask_body("wide.png", ", region = [0, 0, 8, 8]"), "at most 32768");
    expect_refused_scene(mask_body("vast.png", ", region = [0, 0, 8, 8]"), "at most 32768");
    shell.folder.write("art.toml", "[[body]]\nshape = { type = 'point' }\nimage = 'huge.png'");
    expect_refusal("run art.toml --steps 0 --png out.png", "pixels in the images to draw");
}

TEST_F(CommandLimits, ASpeckledImageIsRefusedBeforeItIsTraced) {
    shell.folder.write("speckled.png", checkered_png(2048));
    expect_refusal("trace speckled.png", "speckled.png: more than the limit of 2000000 runs");
    expect_refused_scene(mask_body("speckled.png"), "speckled.png: more than the limit");
}

TEST_F(CommandLimits, WhatAScenesBodiesShareCountsForEach) {
    shell.folder.write("speckled.png", checkered_png(1024));
    expect_refused_scene(repeated(mask_body("speckled.png"), 100), "pieces in a scene");
    shell.folder.write("empty.tmx", tmx(""));
    expect_refused_scene(repeated("[[map]]\nfile = 'empty.tmx'\n", limits::scene_maps + 1),
                         "maps in a scene");
    expect_refused_scene("[[map]]\nfile = 'empty.tmx'\nname = '" + std::string(1001, 'n') + "'",
                         "bytes in a name");
}

TEST_F(CommandLimits, TheFilesOfAScenesMapsAreAddedUp) {
    shell.folder.write("wordy.tmx",
                       tmx("<!--" + std::string(limits::map_file_bytes / 16, ' ') + "-->"));
    expect_refused_scene(repeated("[[map]]\nfile = 'wordy.tmx'\n", 16), "bytes in a scene's maps");
}

TEST_F(CommandLimits, ASheetIsDecodedOnceForAllItsFrames) {
    shell.folder.write("sheet.png", solid_png(2048));
    std::string scene;
    for (int frame = 0; frame < 2000; ++frame) {
        scene += mask_body("sheet.png", ", region = [" + std::to_string(frame) + ", 0, 8, 8]");
        scene += "position = [" + std::to_string(10 * frame) + ", 0]\n";
    }
    shell.folder.write("frames.toml", scene);
    const Outcome outcome = shell.thud("run frames.toml --steps 0 --quiet", capped());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace thud::test
