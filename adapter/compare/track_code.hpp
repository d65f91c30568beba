#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <thud/comparison.hpp>

namespace thud::detail {

/// One run's motion as compact text, which `decodeTracks` in page/data.js reads.
struct TrackCode {
    static constexpr float units_per_pixel = 32;
    static constexpr float units_per_degree = 20;
    /// Finer than positions, because the page prints it.
    static constexpr double units_per_error_pixel = 100;

    /// For each body: x, y, angle, shape, twice its state plus one if it is astray, and its error.
    std::string bodies;
    /// For each joint: the x and y of both anchors, one if it is present, and a zero.
    std::string joints;
    std::size_t joint_count = 0;
};

/// `views` are the run's frames. `shape_numbers` gives the page's number for each playback shape.
[[nodiscard]] TrackCode encode_tracks(std::span<const Playback::View* const> views,
                                      std::size_t body_count,
                                      std::span<const std::uint32_t> shape_numbers);

}  // namespace thud::detail
