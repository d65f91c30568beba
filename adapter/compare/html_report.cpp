// Puts a comparison into the page, in the form that page/data.js describes.

#include <algorithm>
#include <unordered_map>

#include <thud/compare.hpp>

#include "compare/links.hpp"
#include "compare/page_json.hpp"
#include "compare/track_code.hpp"

namespace thud {
namespace detail {
/// page/report.html with its styles and scripts, made by embed_page.cmake.
std::string_view page_template();
}  // namespace detail

namespace {

namespace json = detail::json;
using Frames = std::vector<const Playback::Frame*>;

/// Frames are thinned out until playback fits, which leaves room for the rest under 15 MB.
constexpr std::size_t most_playback_bytes = 13'000'000;
constexpr std::size_t most_plot_points = 2'000;

std::string shape_json(const Shape& shape) {
    return json::array(shape.pieces(), [](const Convex& piece) {
        std::vector<float> numbers{piece.radius};
        for (const Vec2 vertex : piece.view().vertices) {
            numbers.insert(numbers.end(), {vertex.x, vertex.y});
        }
        return json::array(numbers, [](float value) { return json::number(value); });
    });
}

/// The shapes that some frames show, with equal ones listed once.
struct ShapeList {
    std::vector<std::string> distinct;
    /// By playback shape, its place in `distinct`. Never empty, as an absent body has shape 0.
    std::vector<std::uint32_t> numbers;
};

ShapeList list_shapes(const Playback& playback, const Frames& frames) {
    std::vector<bool> shown(playback.shapes.size() + 1);
    for (const Playback::Frame* frame : frames) {
        for (const Playback::View& view : frame->views) {
            for (const Playback::Body& body : view.bodies) shown[body.shape] = true;
        }
    }
    ShapeList list{{}, std::vector<std::uint32_t>(shown.size())};
    std::unordered_map<std::string, std::uint32_t> seen;
    for (std::size_t i = 0; i < playback.shapes.size(); ++i) {
        if (!shown[i]) continue;
        const auto [entry, is_new] = seen.try_emplace(shape_json(playback.shapes[i]),
                                                      static_cast<std::uint32_t>(seen.size()));
        if (is_new) list.distinct.push_back(entry->first);
        list.numbers[i] = entry->second;
    }
    return list;
}

std::string film_json(const Comparison& comparison, std::size_t run, const Frames& frames,
                      const ShapeList& shapes) {
    std::vector<const Playback::View*> views;
    for (const Playback::Frame* frame : frames) views.push_back(&frame->views[run]);
    const detail::TrackCode code =
        detail::encode_tracks(views, comparison.bodies.size(), shapes.numbers);
    const std::vector<StepSample>& samples = comparison.runs[run].samples;
    const auto error = [&](const Playback::Frame* frame) {
        return frame->step < samples.size()
                   ? json::number(samples[static_cast<std::size_t>(frame->step)].position_error, 5)
                   : json::null;
    };
    return json::object({{"bodies", '"' + code.bodies + '"'},
                         {"joints", '"' + code.joints + '"'},
                         {"jointCount", std::to_string(code.joint_count)},
                         {"errors", json::array(frames, error)}});
}

std::string playback_json(const Comparison& comparison) {
    const std::vector<Playback::Frame>& all = comparison.playback.frames;
    std::vector<std::uint64_t> links = detail::linked_steps(comparison);
    for (std::size_t stride = 1;;) {
        Frames frames;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (i % stride == 0 || all[i].essential ||
                std::ranges::binary_search(links, all[i].step)) {
                frames.push_back(&all[i]);
            }
        }
        const ShapeList shapes = list_shapes(comparison.playback, frames);
        std::vector<std::string> films;
        for (std::size_t run = 0; run < comparison.runs.size(); ++run) {
            films.push_back(film_json(comparison, run, frames, shapes));
        }
        const auto step = [](const Playback::Frame* frame) { return std::to_string(frame->step); };
        std::string text = json::object(
            {{"steps", json::array(frames, step)},
             {"unitsPerPixel", json::number(detail::TrackCode::units_per_pixel)},
             {"unitsPerDegree", json::number(detail::TrackCode::units_per_degree)},
             {"unitsPerErrorPixel", json::number(detail::TrackCode::units_per_error_pixel)},
             {"shapes", json::array(shapes.distinct, std::identity{})},
             {"films", json::array(films, std::identity{})}});
        if (text.size() <= most_playback_bytes || (stride >= all.size() && links.empty()))
            return text;
        // Whichever kind of frame there is more of gives way.
        if ((all.size() - 1) / stride > links.size() || links.empty()) {
            stride *= 2;
        } else {
            links.resize(links.size() / 2);
        }
    }
}

/// Each point is the largest of `stride` steps, so that no spike is lost.
template <class Field>
std::string series_json(std::span<const StepSample> samples, std::size_t stride, Field field) {
    std::vector<double> points;
    for (std::size_t i = 0; i < samples.size(); i += stride) {
        const auto group = samples.subspan(i, std::min(stride, samples.size() - i));
        points.push_back(std::ranges::max(group, {}, field).*field);
    }
    return json::array(points, [](double value) { return json::number(value, 5); });
}

std::string events_json(std::span<const OneSidedEvent> events) {
    const auto event_json = [](const OneSidedEvent& event) {
        return json::object({{"step", std::to_string(event.step)},
                             {"began", json::truth(event.type == ContactEvent::Type::begin)},
                             {"a", json::text(event.a)},
                             {"b", json::text(event.b)},
                             {"onReference", json::truth(event.on_reference)}});
    };
    const auto first = detail::listed(events);
    return json::object(
        {{"count", std::to_string(events.size())}, {"first", json::array(first, event_json)}});
}

std::string divergence_json(const Divergence& divergence) {
    return json::object({{"step", std::to_string(divergence.step)},
                         {"body", json::text(divergence.body)},
                         {"chaotic", json::truth(divergence.chaotic)}});
}

std::string run_json(const RunReport& run, std::size_t stride) {
    const auto series = [&](auto field) { return series_json(run.samples, stride, field); };
    return json::object(
        {{"backend", json::text(run.backend)},
         {"version", json::text(run.version)},
         {"divergence", run.first_divergence ? divergence_json(*run.first_divergence) : json::null},
         {"failedAt", run.failure ? std::to_string(run.failure->step) : json::null},
         {"maxPositionError", json::number(run.max_position_error())},
         {"maxAngleError", json::number(run.max_angle_error())},
         {"maxPenetration", json::number(run.max_penetration())},
         {"finalEnergy", json::number(run.final_energy())},
         {"secondsPerStep", json::number(run.seconds_per_step())},
         {"restStep", run.rest_step ? std::to_string(*run.rest_step) : json::null},
         {"contacts", events_json(run.one_sided_contacts)},
         {"events", events_json(run.one_sided_events)},
         {"series", json::object({{"position", series(&StepSample::position_error)},
                                  {"angle", series(&StepSample::angle_error)},
                                  {"strays", series(&StepSample::strays)},
                                  {"penetration", series(&StepSample::penetration)},
                                  {"energy", series(&StepSample::energy)},
                                  {"seconds", series(&StepSample::seconds)}})}});
}

}  // namespace

std::string html_report(const Comparison& comparison, std::string_view title) {
    if (comparison.playback.frames.empty()) {
        throw Error("a report needs a comparison that was made with the option playback");
    }
    const auto stride = static_cast<std::size_t>(comparison.steps / most_plot_points + 1);
    const auto run = [stride](const RunReport& report) { return run_json(report, stride); };
    const std::string data =
        json::object({{"title", json::text(title)},
                      {"agree", json::truth(comparison.agrees())},
                      {"findings", json::text(describe(comparison))},
                      {"steps", std::to_string(comparison.steps)},
                      {"stepSeconds", json::number(comparison.step_seconds)},
                      {"yUp", json::truth(comparison.y_axis == YAxis::up)},
                      {"tolerance", json::number(comparison.tolerance)},
                      {"plotStride", std::to_string(stride)},
                      {"bodies", json::array(comparison.bodies, json::text)},
                      {"runs", json::array(comparison.runs, run)},
                      {"nudge", json::number(comparison.nudge)},
                      {"nudged", comparison.nudged ? run(*comparison.nudged) : json::null},
                      {"playback", playback_json(comparison)}});

    constexpr std::string_view placeholder = "\"THE REPORT\"";
    std::string page{detail::page_template()};
    return page.replace(page.find(placeholder), placeholder.size(), data);
}

}  // namespace thud
