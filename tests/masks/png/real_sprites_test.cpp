#include <filesystem>

#include "masks/images.hpp"

// Sprites by other people, which are not part of the project. Their counts are those of the list
// that comes with them.
namespace thud::test {
namespace {

class RealSprites : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << "there is no " << folder;
    }

    const std::filesystem::path folder = THUD_SOURCE_DIR "/../shared/data/sprites";
};

TEST_F(RealSprites, HaveTheirSolidPixelsIslandsAndHoles) {
    using Counts = std::array<std::ptrdiff_t, 3>;
    for (const auto& [name, counts] : std::vector<std::pair<std::string, Counts>>{
             {"robot_idle", {3974, 1, 0}},
             {"playerShip1_blue", {3725, 1, 0}},
             {"playerShip1_orange", {3725, 1, 0}},
             {"meteorGrey_big1", {6089, 1, 0}},
             {"laserBlue01", {290, 1, 0}},
             {"saw", {9319, 1, 0}},
             {"keyBlue", {2400, 1, 1}},
             {"ladderMid", {9836, 1, 1}},
             {"tankBlue_barrel1", {242, 1, 0}},
             {"tankBody_blue", {1348, 1, 0}},
             {"tracksSmall", {0, 0, 0}},
             {"skeleton", {14632, 1, 0}},
             {"shadow", {4096, 1, 0}},
             {"paw_prints", {2475, 27, 16}},
             {"smoke_particle", {1651, 2, 0}},
         }) {
        const PixelMask mask = load_mask(folder / (name + ".png"));
        const std::vector<OutlineRing> rings = mask.rings();
        const std::ptrdiff_t holes = std::ranges::count(rings, true, &OutlineRing::hole);
        EXPECT_EQ((Counts{mask.solid_count(), std::ssize(rings) - holes, holes}), counts) << name;
    }
    EXPECT_EQ(picture_of(load_mask(folder / "playerShip1_blue.png")),
              picture_of(load_mask(folder / "playerShip1_orange.png")));
    EXPECT_ERROR(load_solid_mask(folder / "tracksSmall.png"), "no pixel is solid");
}

TEST_F(RealSprites, AFrameIsThatPartOfItsSheet) {
    const std::filesystem::path file = folder / "spritesheet_players.png";
    const PixelMask sheet = load_mask(file);
    const PixelMask frame = load_solid_mask(file, {.region = {{128, 512, 128, 256}}});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 128; ++x) ASSERT_EQ(frame.solid(x, y), sheet.solid(128 + x, 512 + y));
    }
}

}  // namespace
}  // namespace thud::test
