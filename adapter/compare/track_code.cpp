// A track is one quantity of one body over all frames. Motion is smooth, so each value is stored
// as its miss from a straight line through the two before: mostly one character, and a run of
// zeros is a zero and a count. Numbers are base-32 digits, lowest first, with a sixth bit for
// "more follow", as in source maps.

#include "compare/track_code.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <vector>

namespace thud::detail {
namespace {

using Row = std::array<std::int64_t, 6>;

void append_number(std::uint64_t number, std::string& text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; number >= 32; number /= 32) text += digits[32 + number % 32];
    text += digits[static_cast<std::size_t>(number)];
}

void append_track(std::span<const Row> rows, std::size_t column, std::string& text) {
    std::int64_t last = 0;
    std::int64_t slope = 0;
    std::uint64_t zeros = 0;
    const auto end_zeros = [&] {
        if (zeros == 0) return;
        append_number(0, text);
        append_number(zeros, text);
        zeros = 0;
    };
    for (const Row& row : rows) {
        const std::int64_t miss = row[column] - last - slope;
        slope = row[column] - last;
        last = row[column];
        if (miss == 0) {
            ++zeros;
            continue;
        }
        end_zeros();
        append_number(static_cast<std::uint64_t>(miss > 0 ? 2 * miss : -2 * miss - 1), text);
    }
    end_zeros();
}

/// Appends the tracks of `count` things. One that a frame does not list is all zeros there.
template <class Thing, class ToRow>
std::string encode(std::span<const Playback::View* const> views,
                   std::vector<Thing> Playback::View::*list, std::size_t count, ToRow to_row) {
    std::string text;
    std::vector<Row> rows(views.size());
    for (std::size_t thing = 0; thing < count; ++thing) {
        for (std::size_t frame = 0; frame < views.size(); ++frame) {
            const std::vector<Thing>& things = views[frame]->*list;
            rows[frame] = thing < things.size() ? to_row(things[thing]) : Row{};
        }
        for (std::size_t column = 0; column < Row{}.size(); ++column) {
            append_track(rows, column, text);
        }
    }
    return text;
}

std::int64_t units(float pixels) {
    return std::llround(pixels * TrackCode::units_per_pixel);
}

}  // namespace

TrackCode encode_tracks(std::span<const Playback::View* const> views, std::size_t body_count,
                        std::span<const std::uint32_t> shape_numbers) {
    const auto body_row = [&](const Playback::Body& body) {
        return Row{units(body.position.x),
                   units(body.position.y),
                   std::llround(body.degrees * TrackCode::units_per_degree),
                   shape_numbers[body.shape],
                   2 * static_cast<int>(body.state) + (body.stray ? 1 : 0),
                   std::llround(body.error * TrackCode::units_per_error_pixel)};
    };
    const auto joint_row = [](const Playback::Joint& joint) {
        return Row{units(joint.anchor.x), units(joint.anchor.y), units(joint.base_anchor.x),
                   units(joint.base_anchor.y), joint.present ? 1 : 0};
    };
    std::size_t joint_count = 0;
    for (const Playback::View* view : views) {
        joint_count = std::max(joint_count, view->joints.size());
    }
    return {encode(views, &Playback::View::bodies, body_count, body_row),
            encode(views, &Playback::View::joints, joint_count, joint_row), joint_count};
}

}  // namespace thud::detail
