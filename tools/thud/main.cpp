#include <cerrno>
#include <charconv>
#include <cstdio>
#include <exception>
#include <iostream>
#include <string>
#include <system_error>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <thud/backends.hpp>

#include "run.hpp"

namespace thud::command {
namespace {

constexpr int bad_input = 2;

/// Decimal only: CLI11's own conversion would read 010 as eight.
template <class Number>
Number parse_number(const std::string& flag, const std::string& text, const char* kind) {
    constexpr Number most = 1'000'000'000;
    const char* const end = text.data() + text.size();
    Number value{};
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error == std::errc{} && stop == end && value >= 0 && value <= most) return value;
    throw Error(fmt::format("{} must be {} from 0 to {}, not '{}'", flag, kind, most, text));
}

template <class Store>
CLI::Option* add_option(CLI::App& app, const std::string& flag, const std::string& placeholder,
                        const std::string& help, Store store) {
    const auto take = [flag, store](const std::string& text) {
        if (text.empty()) throw Error(flag + " must not be empty");
        store(text);
    };
    return app.add_option_function<std::string>(flag, take, help)->type_name(placeholder);
}

void add_scene_options(CLI::App& app, SceneOptions& options) {
    using Text = const std::string&;
    add_option(app, "SCENE", "FILE", "The scene, a TOML file", [&](Text text) {
        options.scene = text;
    })->required();
    add_option(app, "--backend", "NAME", "Beats THUD_BACKEND, --config and the scene",
               [&](Text text) { options.backend = text; });
    add_option(app, "--config", "FILE", "A config whose keys beat the scene's [world] table",
               [&](Text text) { options.config = text; });
    CLI::Option* const steps = add_option(
        app, "--steps", "N", "Steps to run; 0 reports the scene as placed", [&](Text text) {
            options.steps = parse_number<std::int64_t>("--steps", text, "a whole number");
        });
    add_option(
        app, "--seconds", "S", "Time to run; by default, 10 s past the last action",
        [&](Text text) { options.seconds = parse_number<double>("--seconds", text, "a number"); })
        ->excludes(steps);
}

void add_run_options(CLI::App& app, RunOptions& options) {
    add_scene_options(app, options.input);
    app.add_flag("--json", options.json, "Print bodies, contacts and events as JSON");
    app.add_flag("--quiet", options.quiet, "Leave out the table");
    add_option(app, "--trace", "FILE", "Write every body at every step as CSV",
               [&](const std::string& text) { options.trace = text; });
    add_option(app, "--png", "FILE", "Draw the last step",
               [&](const std::string& text) { options.png = text; });
}

std::string list_backends() {
    const BackendRegistry registry;
    std::string lines;
    for (const Backend& backend : registry.all()) {
        lines += fmt::format("{:<9} {}\n", backend.schema.name, backend.version);
    }
    return lines;
}

void print_result(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

int dispatch(int argc, char** argv) {
    CLI::App app{"Simulates scenes of solid 2D bodies on any of Thud's backends.", "thud"};
    app.set_version_flag("--version", "thud " THUD_VERSION);
    app.require_subcommand(0, 1);
    const CLI::App* const backends = app.add_subcommand("backends", "List the backends built in");
    CLI::App* const run = app.add_subcommand("run", "Simulate a scene and report how it ends");
    RunOptions run_options;
    add_run_options(*run, run_options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw Error(fmt::format("{}\nSee 'thud {}--help'.", error.what(), *run ? "run " : ""));
    }

    if (*backends) {
        print_result(list_backends());
    } else if (*run) {
        print_result(run_scene(run_options));
    } else {
        std::cerr << app.help();
        return bad_input;
    }
    return 0;
}

}  // namespace
}  // namespace thud::command

int main(int argc, char** argv) {
    try {
        return thud::command::dispatch(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "thud: " << error.what() << '\n';
        return thud::command::bad_input;
    }
}
