#include "run.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <thud/limits.hpp>

#include "gif/film.hpp"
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
    std::optional<std::filesystem::path> gif;
};

/// A body that the scene never disables can only have been disabled for going too far,
/// unless it can break.
void warn_of_lost_bodies(const ScenePlayer& player) {
    const Scene& scene = player.scene();
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const BodyId id = player.body_ids()[i];
        if (!player.world().contains(id) || player.world().enabled(id)) continue;
        const auto disables_it = [&](const SceneAction& action) {
            return action.body == i && action.type == SceneAction::Type::disable;
        };
        if (scene.bodies[i].def.break_impulse > 0) continue;
        if (!scene.bodies[i].def.enabled || std::ranges::any_of(scene.actions, disables_it))
            continue;
        std::cerr << "thud: warning: " << scene.bodies[i].origin << ": this body went more than "
                  << static_cast<long>(limits::coordinate)
                  << " px from the origin, and was disabled where it last was\n";
    }
}

/// Writes the files asked for, and returns the text for standard output.
std::string run_scene(const RunOptions& options) {
    Scene scene = load(options.input);
    if (options.json) scene.world.config.measure_contacts = true;
    const std::uint64_t steps = steps_to_run(options.input, scene);

    // Whatever can fail does so here, before a run that may be long.
    check_outputs(input_files(options.input, scene), {options.trace, options.png, options.gif});
    std::optional<OutputFile> trace;
    std::optional<OutputFile> png;
    std::optional<Renderer> renderer;
    std::optional<Film> film;
    if (options.trace) trace.emplace(*options.trace);
    if (options.png) png.emplace(*options.png);
    if (options.png || options.gif) renderer.emplace(scene);
    if (options.gif) film.emplace(*options.gif, *renderer, steps);

    const MutedStdout muted;
    World world = world_for(scene);
    ScenePlayer player(std::move(scene), std::move(world));
    RunLog log;
    const auto keep_events = [&] {
        if (!options.json) return;
        std::ranges::copy(player.world().events(), std::back_inserter(log.events));
        std::ranges::copy(player.world().hits(), std::back_inserter(log.hits));
        std::ranges::copy(player.world().part_events(), std::back_inserter(log.part_events));
    };
    const auto record_state = [&] {
        if (trace) trace->write(trace_rows(player));
        if (film) film->watch(player);
    };

    if (trace) trace->write(trace_header);
    record_state();
    if (steps == 0) {
        player.world().detect();
        keep_events();
    }
    for (std::uint64_t step = 0; step < steps; ++step) {
        player.step();
        keep_events();
        record_state();
    }

    if (film) film->shoot(player);
    if (png && renderer) {
        Canvas canvas(1200, 800);
        renderer->draw(player, frame_scene(player, canvas.size()), canvas);
        png->write(canvas.png());
        png->commit();
    }
    if (trace) trace->commit();
    warn_of_lost_bodies(player);

    if (options.json) return json_report(player, log);
    return options.quiet ? std::string() : table_report(player);
}

}  // namespace

Command run_command() {
    const auto options = std::make_shared<RunOptions>();
    return {"run", "Simulate a scene and report how it ends",
            with_map_flags(
                options->input.map_edits,
                {
                    scene_argument(options->input),
                    backend_option(options->input),
                    config_option(options->input),
                    steps_option(options->input),
                    seconds_option(options->input),
                    switch_option("--json", "Print bodies, contacts, events and hits as JSON",
                                  options->json),
                    switch_option("--quiet", "Leave out the table", options->quiet),
                    {"--trace", "FILE", "Write every body at every step as CSV",
                     store_in(options->trace)},
                    {"--png", "FILE", "Draw the last step", store_in(options->png)},
                    {"--gif", "FILE", "Draw the run as an animation", store_in(options->gif)},
                }),
            [options] {
                print_result(run_scene(*options));
                return exit_done;
            }};
}

}  // namespace thud::command
