#include "film.hpp"

#include <algorithm>
#include <cmath>

#include "../scene_options.hpp"

namespace thud::command {
namespace {

constexpr std::uint16_t film_width = 800;
constexpr std::uint16_t film_height = 540;
/// After the first.
constexpr std::uint64_t most_frames = 300;
constexpr std::uint64_t frames_sampled_for_colors = 10;
constexpr double shortest_frame_seconds = 1.0 / 30;
/// A run that needs longer frames than this is sped up.
constexpr double longest_frame_seconds = 0.1;
constexpr std::uint16_t last_frame_hundredths = 100;

/// The fewest steps from one frame to the next, if at most `frames` are to cover the run.
std::uint64_t stride_for(std::uint64_t steps, std::uint64_t frames) {
    return std::max<std::uint64_t>((steps + frames - 1) / frames, 1);
}

}  // namespace

Film::Film(const std::filesystem::path& path, const Renderer& renderer, std::uint64_t steps)
    : renderer_(renderer),
      steps_(steps),
      file_(path),
      encoder_(make_gif_encoder(file_)),
      canvas_(film_width, film_height) {}

void Film::watch(const ScenePlayer& player) {
    const std::uint64_t step = player.world().step_count();
    if (step == steps_ || step % stride_for(steps_, most_frames) == 0) camera_.watch(player);
    if (step == steps_ || step % stride_for(steps_, frames_sampled_for_colors) == 0) {
        renderer_.draw(player, frame_scene(player, canvas_.size()), canvas_);
        colors_.add(canvas_.pixels());
    }
}

void Film::shoot(const ScenePlayer& watched) {
    const Camera camera = camera_.frame(watched, canvas_.size());
    renderer_.draw(watched, camera, canvas_);
    colors_.add(canvas_.pixels());
    ColorTable table(colors_.representatives(GifEncoder::most_colors));

    ScenePlayer replay(watched.scene(), world_for(watched.scene()));
    const double step_seconds = replay.world().step_seconds();
    const std::uint64_t stride = std::max(
        stride_for(steps_, most_frames), steps_in(shortest_frame_seconds, replay.world().config()));
    const double frame_seconds = std::min(static_cast<double>(stride) * step_seconds,
                                          std::max(longest_frame_seconds, step_seconds));
    // Delays are whole hundredths. Rounding each frame's start keeps their sum true.
    const auto start_of = [&](std::uint64_t frame) {
        return std::llround(static_cast<double>(frame) * frame_seconds * 100);
    };
    const auto add_frame = [&](const ScenePlayer& player, std::int64_t hundredths) {
        renderer_.draw(player, camera, canvas_);
        std::vector<std::uint8_t> indices = table.indices_of(canvas_.pixels());
        encoder_->add_frame(indices, static_cast<std::uint16_t>(hundredths));
    };

    encoder_->begin(film_width, film_height, table.colors());
    for (std::uint64_t frame = 0; frame * stride < steps_; ++frame) {
        while (replay.world().step_count() < frame * stride) replay.step();
        add_frame(replay, start_of(frame + 1) - start_of(frame));
    }
    add_frame(watched, last_frame_hundredths);
    encoder_->end();
    file_.commit();
}

}  // namespace thud::command
