#include "compare.hpp"

#include <algorithm>
#include <iostream>
#include <memory>
#include <optional>
#include <vector>

#include <thud/backend/backend.hpp>
#include <thud/backends.hpp>
#include <thud/compare.hpp>
#include <thud/snapshot_file.hpp>

#include "compare_progress.hpp"
#include "compare_reports.hpp"
#include "muted_stdout.hpp"
#include "output_file.hpp"
#include "scene_options.hpp"

namespace thud::command {
namespace {

constexpr int exit_diverged = 1;

struct CompareFlags {
    SceneOptions input;
    /// Names parted by commas.
    std::optional<std::string> backends;
    std::optional<double> tolerance;
    bool json = false;
    std::optional<std::filesystem::path> html;
};

std::vector<Backend> chosen_backends(const std::optional<std::string>& list) {
    const BackendRegistry registry;
    if (!list) return {registry.all().begin(), registry.all().end()};
    std::vector<Backend> backends;
    for (const std::string& name : parse_list("--backends", *list)) {
        try {
            backends.push_back(registry.find(name));
        } catch (const Error& error) {
            throw Error(std::string("--backends: ") + error.what());
        }
    }
    return backends;
}

template <class Input>
Comparison compare_quietly(const Input& input, std::span<const Backend> backends,
                           std::uint64_t steps, const CompareFlags& flags) {
    ProgressLine progress(steps);
    CompareOptions options{.steps = steps,
                           .playback = flags.html.has_value(),
                           .on_step = [&](std::uint64_t step) { progress.show(step); }};
    if (flags.tolerance) options.tolerance = static_cast<float>(*flags.tolerance);
    const MutedStdout muted;
    return compare(input, backends, options);
}

Comparison compare_recording(const CompareFlags& flags, std::span<const Backend> backends) {
    const SceneOptions& input = flags.input;
    if (input.config) throw Error("--config is for scenes; a recording holds its own settings");
    if (!input.map_edits.empty())
        throw Error("a map's flags are for scenes and maps, not a recording");
    check_outputs({input.scene}, {flags.html});
    const Recording recording = load_recording(input.scene);
    const std::uint64_t steps = input.seconds ? steps_in(*input.seconds, recording.config())
                                              : input.steps.value_or(recording.step_count());
    return compare_quietly(recording, backends, steps, flags);
}

/// Switches are not played, so one may name an engine that this build lacks, but no misspelt one.
void check_switches(const Scene& scene) {
    const BackendRegistry registry;
    for (const SceneAction& action : scene.actions) {
        if (action.type != SceneAction::Type::switch_backend) continue;
        const auto named = [&](const BackendSchema& each) { return each.name == action.backend; };
        if (action.backend == "box2d" || std::ranges::any_of(shipped_schemas(), named)) continue;
        try {
            static_cast<void>(registry.find(action.backend));
        } catch (const Error& error) {
            throw Error(action.origin + ": " + error.what());
        }
    }
}

Comparison compare_scene(const CompareFlags& flags, std::span<const Backend> backends) {
    Scene scene = load(flags.input);
    check_switches(scene);
    check_outputs(input_files(flags.input, scene), {flags.html});
    // This names the file behind a setting that the reference refuses.
    scene.world.config.backend = backends.front().schema.name;
    static_cast<void>(world_for(scene));
    return compare_quietly(scene, backends, steps_to_run(flags.input, scene), flags);
}

int status_of(const Comparison& comparison) {
    const auto diverged = [](const RunReport& run) { return run.first_divergence.has_value(); };
    if (std::ranges::any_of(comparison.runs, diverged)) return exit_diverged;
    return comparison.agrees() ? exit_done : exit_bad_input;
}

int run_comparison(const CompareFlags& flags) {
    const std::vector<Backend> backends = chosen_backends(flags.backends);
    // A path that cannot be written fails here, before a run that may be long.
    std::optional<OutputFile> page;
    if (flags.html) page.emplace(*flags.html);

    const Comparison comparison = is_recording_file(flags.input.scene)
                                      ? compare_recording(flags, backends)
                                      : compare_scene(flags, backends);
    if (page) {
        page->write(html_report(comparison, flags.input.scene.filename().string()));
        page->commit();
    }
    for (const RunReport& run : comparison.runs) {
        if (!run.failure) continue;
        std::cerr << "thud: " << run.backend << " failed: " << run.failure->message << '\n';
    }
    print_result(flags.json ? comparison_json(comparison) : comparison_table(comparison));
    return status_of(comparison);
}

}  // namespace

Command compare_command() {
    const auto flags = std::make_shared<CompareFlags>();
    const auto store_tolerance = [flags](const std::string& text) {
        flags->tolerance = parse_number("--tolerance", text);
    };
    return {
        "compare", "Run a scene on several backends and report where they part",
        with_map_flags(
            flags->input.map_edits,
            {
                {"SCENE", "FILE", "A scene, a map, or the recording of a game",
                 store_in(flags->input.scene)},
                {"--backends", "A,B", "By default, all. The first is the reference",
                 store_in(flags->backends)},
                config_option(flags->input),
                steps_option(flags->input),
                seconds_option(flags->input),
                {"--tolerance", "PX", "How far a body may stray; by default, 2", store_tolerance},
                switch_option("--json", "Print the findings as JSON", flags->json),
                {"--html", "FILE", "Write a page that plays the runs", store_in(flags->html)},
            }),
        [flags] { return run_comparison(*flags); }};
}

}  // namespace thud::command
