#include <algorithm>
#include <string>
#include <vector>

#include "samples/drive.hpp"
#include "slingshot/game.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(SlingshotSample);

// It brings the hut down on one grub, and sets off the keg beside the other.
constexpr Vec2 wrecking_shot{41, 475};

TEST(SlingshotDamage, AScriptedShotDoesTheSameDamageOnEveryBackend) {
    std::vector<float> damages;
    for (const std::string& backend : backend_names()) {
        SCOPED_TRACE(backend);
        slingshot::Game game{{.backend = backend}};
        for (int frame = 0; frame < 60; ++frame) game.advance(1.0 / 60);
        EXPECT_EQ(game.damage, 0);

        game.shoot(wrecking_shot);
        for (int frame = 0; frame < 240; ++frame) game.advance(1.0 / 60);
        EXPECT_EQ(game.count("glass"), 0);
        EXPECT_EQ(game.count("keg"), 0);
        // One grub lives, so the figure is no mere sum of their health.
        EXPECT_EQ(game.count("grub"), 1);
        damages.push_back(game.damage);
    }
    EXPECT_LT(std::ranges::max(damages) / std::ranges::min(damages), 1.15)
        << testing::PrintToString(damages);
}

TEST_P(SlingshotSample, APullAndAReleaseSetOffTheKeg) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites = play(
        "slingshot", GetParam(), {"down 41 475", "await aiming", "up", "await 0 of 1 kegs left"});
    EXPECT_EQ(std::ranges::count(sprites, Vec2{12, 100}, &DrawnSprite::size), 0);
    EXPECT_EQ(std::ranges::count(sprites, Vec2{24, 24}, &DrawnSprite::size), 1);
}

}  // namespace
}  // namespace thud::test
