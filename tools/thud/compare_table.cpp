#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <thud/compare.hpp>

#include "compare_reports.hpp"
#include "reports.hpp"

namespace thud::command {
namespace {

using Column = std::vector<std::string>;

const Column& labels() {
    static const Column labels{"",
                               "first divergence (step)",
                               "position error (px)",
                               "angle error (degrees)",
                               "one-sided contacts",
                               "one-sided events",
                               "penetration (px)",
                               "at rest from (s)",
                               "final energy",
                               "time per step (ms)"};
    return labels;
}

Column column_of(const RunReport& run, const Comparison& comparison) {
    if (run.samples.empty()) {
        Column column(labels().size(), "-");
        column[0] = run.backend;
        return column;
    }
    const auto relative = [&](const std::string& cell) {
        return &run == &comparison.runs.front() ? "-" : cell;
    };
    const double rest = static_cast<double>(run.rest_step.value_or(0)) * comparison.step_seconds;
    return {run.backend,
            relative(run.first_divergence ? std::to_string(run.first_divergence->step) : "none"),
            relative(fmt::format("{:.2f}", run.max_position_error())),
            relative(fmt::format("{:.2f}", run.max_angle_error())),
            relative(std::to_string(run.one_sided_contacts.size())),
            relative(std::to_string(run.one_sided_events.size())),
            fmt::format("{:.2f}", run.max_penetration()),
            run.rest_step ? fmt::format("{:.2f}", rest) : "never",
            fmt::format("{:.4g}", run.final_energy()),
            fmt::format("{:.3f}", run.seconds_per_step() * 1000)};
}

std::size_t width_of(const Column& column) {
    return std::ranges::max(column, {}, &std::string::size).size();
}

std::string verdict_of(const Comparison& comparison) {
    const auto diverged = [](const RunReport& run) { return run.first_divergence.has_value(); };
    if (!comparison.agrees() && std::ranges::none_of(comparison.runs, diverged)) {
        return "A backend failed, so the comparison is not complete.";
    }
    return fmt::format("The backends {} within {:g} px over {} ({:g} s).",
                       comparison.agrees() ? "agree" : "do not agree", comparison.tolerance,
                       counted(comparison.steps, "step", "steps"),
                       static_cast<double>(comparison.steps) * comparison.step_seconds);
}

}  // namespace

std::string comparison_table(const Comparison& comparison) {
    std::string text = verdict_of(comparison) + "\n\n";
    std::vector<Column> columns;
    for (const RunReport& run : comparison.runs) columns.push_back(column_of(run, comparison));
    for (std::size_t row = 0; row < labels().size(); ++row) {
        text += fmt::format("{:<{}}", labels()[row], width_of(labels()));
        for (const Column& column : columns) {
            text += fmt::format("  {:>{}}", column[row], width_of(column));
        }
        text += '\n';
    }
    return text + '\n' + describe(comparison);
}

}  // namespace thud::command
