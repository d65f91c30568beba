#include "overlays.hpp"

#include <array>
#include <sstream>
#include <vector>

#include "../picture/palette.hpp"

namespace thud::command {
namespace {

constexpr float text_height = 13;
constexpr float line_height = 21;
constexpr float padding = 16;
constexpr Color highlight{250, 206, 110};

struct Control {
    const char* input;
    const char* effect;
};

constexpr auto controls = std::to_array<Control>({
    {"Space", "Pause or carry on"},
    {"N, Shift+N", "Run one step, or one second"},
    {"S", "Slow motion"},
    {"R", "Restart; saving the file does too"},
    {"B", "Carry on with the next backend"},
    {"C", "Show or hide contacts"},
    {"Drag a body", "Move or throw it; place it, if paused"},
    {"Drag elsewhere, arrows", "Pan"},
    {"Wheel, + and −", "Zoom"},
    {"F", "Fit the scene in the window"},
    {"H", "Show or hide this help"},
    {"Esc", "Close"},
});

/// At spaces. The start of a message says the most, so a very long one loses its end.
std::vector<std::string> wrapped(const std::string& text, float width, Canvas& canvas) {
    constexpr std::size_t most_lines = 8;
    std::vector<std::string> lines;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (!lines.empty() && canvas.text_width(lines.back() + ' ' + word, text_height) <= width) {
            lines.back() += ' ' + word;
        } else if (lines.size() < most_lines) {
            lines.push_back(word);
        } else {
            break;
        }
    }
    return lines;
}

}  // namespace

void paint_status_bar(const std::string& state, const std::string& detail, Canvas& canvas) {
    const Vec2 corner = canvas.size();
    const float baseline = corner.y - 10;
    canvas.rectangle({{0, corner.y - status_bar_height}, corner}, palette::ink);
    canvas.text(state, {padding, baseline}, text_height, highlight);
    constexpr float detail_left = 190;
    canvas.text(detail, {detail_left, baseline}, text_height, palette::paper);

    const float taken = detail_left + canvas.text_width(detail, text_height) + padding;
    for (const char* keys :
         {"Space: pause    N: step    R: restart    B: backend    H: help", "H: help"}) {
        const float left = corner.x - padding - canvas.text_width(keys, text_height);
        if (left < taken) continue;
        canvas.text(keys, {left, baseline}, text_height, palette::paper);
        break;
    }
}

void paint_help(Canvas& canvas) {
    const Vec2 size{460, controls.size() * line_height + 2 * padding};
    const Bounds panel = Bounds::around(canvas.size() / 2, size / 2);
    canvas.rectangle(panel, palette::with_alpha(palette::ink, 235));
    Vec2 baseline = panel.min + Vec2{padding, padding + text_height + 2};
    for (const Control& control : controls) {
        canvas.text(control.input, baseline, text_height, highlight);
        canvas.text(control.effect, baseline + Vec2{180, 0}, text_height, palette::paper);
        baseline.y += line_height;
    }
}

void paint_error(const std::string& message, Canvas& canvas) {
    const std::vector<std::string> lines = wrapped(message, canvas.size().x - 2 * padding, canvas);
    const float bottom = caption_height + static_cast<float>(lines.size()) * line_height + padding;
    canvas.rectangle({{0, caption_height}, {canvas.size().x, bottom}}, palette::error);
    Vec2 baseline{padding, caption_height + line_height + 2};
    for (const std::string& line : lines) {
        canvas.text(line, baseline, text_height, palette::paper);
        baseline.y += line_height;
    }
}

}  // namespace thud::command
