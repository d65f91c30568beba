#include <gif_lib.h>

#include "command/raster.hpp"
#include "command/shell.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;

THUD_ON_EVERY_BACKEND(Filming);

const std::string red_crate_on_blue = R"(
    [[body]]
    motion = "static"
    color = "blue"
    position = [100, 400]
    shape = { type = "box", size = [400, 20], anchor = [0.5, 0] }
    [[body]]
    color = "red"
    position = [100, 50]
    shape = { type = "box", size = [32, 32] }
    [world]
    sleep = false
)";

/// Decoded by giflib, which shares no code with the encoder.
class Gif {
public:
    Gif(const Shell& shell, const std::string& scene, const std::string& flags) {
        shell.folder.write("scene.toml", scene);
        const Outcome outcome = shell.thud("run scene.toml --gif out.gif " + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        file_.reset(DGifOpenFileName((shell.folder.path() / "out.gif").c_str(), nullptr));
        if (!file_ || DGifSlurp(file_.get()) != GIF_OK) throw std::runtime_error("a bad GIF");
    }

    [[nodiscard]] int frame_count() const { return file_->ImageCount; }

    /// Until the last frame appears.
    [[nodiscard]] int hundredths() const {
        int sum = 0;
        for (int i = 0; i + 1 < frame_count(); ++i) sum += control_of(i).DelayTime;
        return sum;
    }

    /// As a player shows it: over the frames before.
    [[nodiscard]] Raster frame(int index) const {
        Raster screen{file_->SWidth, {}};
        screen.pixels.resize(static_cast<std::size_t>(file_->SWidth) * file_->SHeight);
        for (int i = 0; i <= index; ++i) paint(i, screen);
        return screen;
    }
    [[nodiscard]] Raster last_frame() const { return frame(frame_count() - 1); }

private:
    struct Closer {
        void operator()(GifFileType* file) const { DGifCloseFile(file, nullptr); }
    };

    [[nodiscard]] GraphicsControlBlock control_of(int index) const {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(file_.get(), index, &control);
        return control;
    }

    void paint(int index, Raster& screen) const {
        const GifImageDesc& area = file_->SavedImages[index].ImageDesc;
        const GifByteType* source = file_->SavedImages[index].RasterBits;
        const GifColorType* colors = file_->SColorMap->Colors;
        const int clear = control_of(index).TransparentColor;
        for (int y = area.Top; y < area.Top + area.Height; ++y) {
            std::uint32_t* target = &screen.pixels[y * screen.width + area.Left];
            for (int x = 0; x < area.Width; ++x, ++source, ++target) {
                if (*source == clear) continue;
                const GifColorType color = colors[*source];
                *target = (color.Red * 256U + color.Green) * 256 + color.Blue;
            }
        }
    }

    std::unique_ptr<GifFileType, Closer> file_;
};

TEST_P(Filming, ShowsTheFallInTrueColoursAndRealTimeFromOnePlace) {
    const Gif gif(Shell(), red_crate_on_blue, "--seconds 1 --backend " + GetParam());
    ASSERT_EQ(gif.frame_count(), 31);
    EXPECT_EQ(gif.hundredths(), 100);
    const Raster start = gif.frame(0);
    const Raster end = gif.last_frame();
    const Bounds floor = start.extent_of(pure_blue);
    EXPECT_EQ(end.extent_of(pure_blue), floor);
    EXPECT_NEAR(end.extent_of(pure_red).max.y, floor.min.y, 5);

    // After half a second it has fallen an eighth of gravity, of the 334 px in all.
    const float top = start.extent_of(pure_red).min.y;
    const float drop = end.extent_of(pure_red).min.y - top;
    EXPECT_NEAR((gif.frame(15).extent_of(pure_red).min.y - top) / drop, 122.5 / 334, 0.02);
}

TEST(Film, KeepsAThrowInViewButDoesNotFollowWhatFallsAway) {
    const std::string scene = red_crate_on_blue + R"(
        [[body]]
        position = [320, 50]
        velocity = [0, 5000]
        shape = { type = "circle", radius = 5 }
        [[action]]
        at = 0
        do = "velocity"
        body = "body-2"
        to = [0, -600])";
    const Gif gif(Shell(), scene, "--seconds 1.3");
    const Vec2 at_the_top = gif.frame(18).extent_of(pure_red).size();
    EXPECT_THAT(at_the_top, is_near(gif.frame(0).extent_of(pure_red).size(), 2));
    EXPECT_GT(at_the_top.x, 16);
}

TEST(Film, KeepsTheColoursOfArtThatHasThousands) {
    const Shell shell;
    Raster art{64, {}};
    for (std::uint32_t i = 0; i < 64 * 64; ++i) {
        art.pixels.push_back(0xFF000080 | (i % 64 * 4) << 16U | (i / 64 * 4) << 8U);
    }
    write_png(art, shell.folder.path() / "art.png");
    const Raster still =
        Gif(shell, "[[body]]\nimage = 'art.png'\nshape = { type = 'box', size = [64, 64] }",
            "--steps 0")
            .last_frame();
    // The art is 400 px wide, under the middle of the caption.
    for (int y = 10; y < 400; y += 20) {
        for (int x = 10; x < 400; x += 20) {
            const std::uint32_t pixel = still.pixels[(92 + y) * still.width + 200 + x];
            EXPECT_NEAR(pixel >> 16U, x * 0.64, 20);
            EXPECT_NEAR(pixel >> 8U & 0xFFU, y * 0.64, 20);
        }
    }
}

TEST(Film, SpeedsUpALongRun) {
    const Shell shell;
    const Gif gif(shell, drop_scene, "--seconds 600");
    EXPECT_EQ(gif.frame_count(), 301);
    EXPECT_EQ(gif.hundredths(), 3000);
    EXPECT_LT(std::filesystem::file_size(shell.folder.path() / "out.gif"), 1'000'000U);
}

TEST(Film, ChangesNoOtherResult) {
    const Shell shell;
    EXPECT_EQ(shell.thud("run drop.toml --steps 7 --json --gif out.gif").out,
              shell.thud("run drop.toml --steps 7 --json").out);
}

TEST(Film, IsWrittenWholeOrNotAtAll) {
    const Shell shell;
    shell.folder.write("out.gif", "old");
    const Outcome full_disk =
        shell.thud("run drop.toml --steps 60 --gif out.gif", "trap '' XFSZ; ulimit -f 8;");
    EXPECT_EQ(full_disk.status, 2);
    EXPECT_THAT(full_disk.err, HasSubstr("out.gif: cannot write the file"));
    EXPECT_EQ(shell.folder.read("out.gif"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(shell.folder.path()), {}), 2);
}

}  // namespace
}  // namespace thud::test
