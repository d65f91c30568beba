#include <algorithm>

#include <thud/compare.hpp>

#include "support/decimal.hpp"

namespace thud {
namespace {

std::string pixels(float length) {
    return detail::decimal(length, length < 100 ? 3 : 7) + " px";
}

std::string moment(std::uint64_t step, const Comparison& comparison) {
    const double seconds = static_cast<double>(step) * comparison.step_seconds;
    return "step " + std::to_string(step) + " (" + detail::decimal(seconds, seconds < 10 ? 3 : 6) +
           " s)";
}

std::string where(const Divergence& divergence, const Comparison& comparison) {
    return moment(divergence.step, comparison) + ", where '" + divergence.body + "' " +
           (divergence.distance ? "is " + pixels(*divergence.distance) + " off"
                                : "exists on one side only");
}

std::string finding(const RunReport& run, const Comparison& comparison) {
    const std::string& reference = comparison.runs.front().backend;
    if (run.agrees()) {
        return run.backend + " stays within " + pixels(run.max_position_error()) + " of " +
               reference + ".";
    }
    std::string text;
    if (run.first_divergence) {
        text = run.backend + " parts from " + reference + " at " +
               where(*run.first_divergence, comparison) + ".";
        if (comparison.nudged && !comparison.nudged->failure) {
            text += run.first_divergence->chaotic ? " Chaos can explain that."
                                                  : " That comes from the engines.";
        }
    }
    if (run.failure) {
        text += text.empty() ? run.backend : " It";
        text += run.failure->step == 0 ? " failed to start"
                                       : " failed at " + moment(run.failure->step, comparison);
        text += ": " + run.failure->message;
    }
    return text;
}

std::string chaos(const RunReport& nudged, const Comparison& comparison) {
    const std::string run = "nudged by " + pixels(comparison.nudge) + ", " + nudged.backend;
    if (nudged.first_divergence) {
        std::string text = "The scene is chaotic: " + run + " parts from itself at " +
                           where(*nudged.first_divergence, comparison) + ".";
        std::string by_engines;
        for (const RunReport& each : comparison.runs) {
            if (each.first_divergence && !each.first_divergence->chaotic)
                by_engines += (by_engines.empty() ? "" : " and ") + each.backend;
        }
        if (!by_engines.empty()) {
            text += " The difference on " + by_engines +
                    " still comes from the engines: it starts in a body that the nudge had not "
                    "yet upset.";
        }
        return text;
    }
    if (nudged.failure) {
        return "Chaos is untested: " + run + " failed: " + nudged.failure->message;
    }
    return "The scene is not chaotic: " + run + " stays within " +
           pixels(nudged.max_position_error()) + " of itself.";
}

/// A control character in a name would break the line, or command a terminal.
std::string line(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return text + '\n';
}

}  // namespace

std::string describe(const Comparison& comparison) {
    std::string text;
    for (std::size_t i = 1; i < comparison.runs.size(); ++i) {
        text += line(finding(comparison.runs[i], comparison));
    }
    if (comparison.nudged) text += line(chaos(*comparison.nudged, comparison));
    for (const std::string& note : comparison.notes) text += line(note);
    return text;
}

}  // namespace thud
