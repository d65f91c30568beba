#include "run.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "muted_stdout.hpp"
#include "output_file.hpp"
#include "picture/renderer.hpp"
#include "reports.hpp"
#include "scene_options.hpp"

namespace thud::command {
namespace {

struct RunOptions {
    SceneOptions input;
    bool json = false;
    bool quiet = false;
    std::optional<std::filesystem::path> trace;
    std::optional<std::filesystem::path> png;
};

/// Refuses an output that would replace an input or another output.
void check_outputs(const RunOptions& options, const Scene& scene) {
    std::vector<std::filesystem::path> in_use{options.input.scene};
    if (options.input.config) in_use.push_back(*options.input.config);
    for (const SceneBody& body : scene.bodies) {
        if (!body.image.empty()) in_use.push_back(body.image);
    }
    for (const auto& output : {options.trace, options.png}) {
        if (!output) continue;
        for (const std::filesystem::path& used : in_use) {
            if (would_replace(*output, used)) {
                throw Error(output->string() + ": cannot write the file: this run also uses it");
            }
        }
        in_use.push_back(*output);
    }
}

/// Writes the files asked for, and returns the text for standard output.
std::string run_scene(const RunOptions& options) {
    Scene scene = load(options.input);
    const std::uint64_t steps = steps_to_run(options.input, scene);

    // Whatever can fail does so here, before a run that may be long.
    check_outputs(options, scene);
    std::optional<OutputFile> trace;
    std::optional<OutputFile> png;
    std::optional<Renderer> renderer;
    if (options.trace) trace.emplace(*options.trace);
    if (options.png) {
        png.emplace(*options.png);
        renderer.emplace(scene);
    }

    const MutedStdout muted;
    World world = world_for(scene);
    ScenePlayer player(std::move(scene), std::move(world));
    std::vector<ContactEvent> events;
    const auto keep_events = [&] {
        const std::span<const ContactEvent> fresh = player.world().events();
        if (options.json) events.insert(events.end(), fresh.begin(), fresh.end());
    };

    if (trace) trace->write(std::string(trace_header) + trace_rows(player));
    if (steps == 0) {
        player.world().detect();
        keep_events();
    }
    for (std::uint64_t step = 0; step < steps; ++step) {
        player.step();
        keep_events();
        if (trace) trace->write(trace_rows(player));
    }

    if (png && renderer) {
        Canvas canvas(1200, 800);
        renderer->draw(player, frame_scene(player, canvas.size()), canvas);
        png->write(canvas.png());
        png->commit();
    }
    if (trace) trace->commit();

    if (options.json) return json_report(player, events);
    return options.quiet ? std::string() : table_report(player);
}

}  // namespace

Command run_command() {
    const auto options = std::make_shared<RunOptions>();
    return {
        "run",
        "Simulate a scene and report how it ends",
        {
            scene_argument(options->input),
            backend_option(options->input),
            config_option(options->input),
            steps_option(options->input),
            seconds_option(options->input),
            switch_option("--json", "Print bodies, contacts and events as JSON", options->json),
            switch_option("--quiet", "Leave out the table", options->quiet),
            {"--trace", "FILE", "Write every body at every step as CSV", store_in(options->trace)},
            {"--png", "FILE", "Draw the last step", store_in(options->png)},
        },
        [options] {
            print_result(run_scene(*options));
            return exit_done;
        }};
}

}  // namespace thud::command
