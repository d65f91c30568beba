#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <thud/scene.hpp>

#include "../output_file.hpp"

namespace thud::command {

/// Writes a looping GIF a frame at a time. Every failure throws `Error`.
class GifEncoder {
public:
    /// One index is kept for the pixels that a frame leaves as they were.
    static constexpr std::size_t most_colors = 255;

    GifEncoder() = default;
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;
    virtual ~GifEncoder() = default;

    virtual void begin(std::uint16_t width, std::uint16_t height,
                       std::span<const Color> colors) = 0;
    /// `indices` has one for each pixel, top row first.
    virtual void add_frame(std::span<std::uint8_t> indices, std::uint16_t hundredths) = 0;
    virtual void end() = 0;
};

/// `file` must outlive it. Throws `Error` if this build cannot write GIFs.
[[nodiscard]] std::unique_ptr<GifEncoder> make_gif_encoder(OutputFile& file);

}  // namespace thud::command
