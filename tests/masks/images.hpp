#pragma once

#include <random>
#include <string>
#include <vector>

#include "support/support.hpp"

namespace thud::test {

/// Rows of `#` for solid and `.` for clear, top row first.
using Picture = std::vector<std::string>;

inline std::vector<std::uint8_t> rgba_of(const Picture& picture) {
    std::vector<std::uint8_t> bytes;
    for (const std::string& row : picture) {
        for (const char pixel : row) {
            const std::uint8_t alpha = pixel == '#' ? 255 : 0;
            bytes.insert(bytes.end(), {255, 255, 255, alpha});
        }
    }
    return bytes;
}

inline PixelMask mask_of(const Picture& picture, const MaskOptions& options = {}) {
    return PixelMask::from_rgba(rgba_of(picture), static_cast<int>(picture[0].size()),
                                static_cast<int>(picture.size()), options);
}

inline Picture picture_of(const PixelMask& mask) {
    Picture picture(mask.height(), std::string(mask.width(), '.'));
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) picture[y][x] = mask.solid(x, y) ? '#' : '.';
    }
    return picture;
}

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int whole(int min, int max) { return std::uniform_int_distribution{min, max}(engine_); }
    float real(float min, float max) { return std::uniform_real_distribution{min, max}(engine_); }
    Vec2 point(float reach) { return {real(-reach, reach), real(-reach, reach)}; }

    /// Each pixel is solid by the chance `share`.
    Picture noise(int width, int height, float share) {
        Picture picture(height, std::string(width, '.'));
        for (std::string& row : picture) {
            for (char& pixel : row) pixel = real(0, 1) < share ? '#' : '.';
        }
        return picture;
    }

    /// Discs that cut holes in each other, with a few specks.
    Picture blobs(int width, int height) {
        Picture picture = noise(width, height, 0.02F);
        for (int disc = 0; disc < 4; ++disc) {
            const int center_x = whole(0, width);
            const int center_y = whole(0, height);
            const int radius = whole(2, 2 + std::min(width, height) / 2);
            for (int y = 0; y < height; ++y) {
                for (int x = 0; x < width; ++x) {
                    if (std::hypot(x - center_x, y - center_y) > radius) continue;
                    picture[y][x] = picture[y][x] == '#' ? '.' : '#';
                }
            }
        }
        return picture;
    }

    /// Turns, scales unevenly, and may mirror and shear.
    Affine distortion() {
        const Vec2 scale{real(0.4F, 2.5F) * (whole(0, 1) == 0 ? 1.0F : -1.0F), real(0.4F, 2.5F)};
        const Affine shear{.y_axis = {whole(0, 2) == 0 ? real(-1, 1) : 0, 1}};
        return Affine::placing(pose(3)) * shear * Affine::scaling(scale);
    }

    Pose pose(float reach) { return {point(reach), degrees(real(-180, 180)).rotation()}; }

private:
    std::mt19937 engine_;
};

}  // namespace thud::test
