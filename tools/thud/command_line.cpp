#include "command_line.hpp"

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <iostream>
#include <optional>
#include <sstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <thud/detail/parse_real.hpp>
#include <thud/error.hpp>

namespace thud::command {
namespace {

/// CLI11's own conversion would read 010 as eight, so its callers parse the text themselves.
template <class Number>
Number in_range(const std::optional<Number>& value, const std::string& flag,
                const std::string& text, const char* kind, Number most) {
    if (value && *value >= 0 && *value <= most) return *value;
    throw Error(fmt::format("{} must be {} from 0 to {}, not '{}'", flag, kind, most, text));
}

void add_option(CLI::App& app, const Option& option) {
    const auto turn_on = [&option] { option.store({}); };
    const auto take = [&option](const std::string& text) {
        if (text.empty()) throw Error(option.flag + " must not be empty");
        option.store(text);
    };
    CLI::Option* const added =
        option.placeholder.empty()
            ? app.add_flag_callback(option.flag, turn_on, option.help)
            : app.add_option_function<std::string>(option.flag, take, option.help)
                  ->type_name(option.placeholder);
    if (option.repeats) added->trigger_on_parse();
    if (!option.flag.starts_with('-')) added->required();
    if (!option.excludes.empty()) added->excludes(app.get_option(option.excludes));
}

const Command* chosen(std::span<const Command> commands, const CLI::App& app) {
    for (const Command& command : commands) {
        if (app.got_subcommand(command.name)) return &command;
    }
    return nullptr;
}

}  // namespace

Option switch_option(std::string flag, std::string help, bool& target) {
    return {std::move(flag), "", std::move(help), [&target](const std::string&) { target = true; }};
}

std::int64_t parse_whole_number(const std::string& flag, const std::string& text,
                                std::int64_t most) {
    const char* const end = text.data() + text.size();
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    const bool read = error == std::errc{} && stop == end;
    return in_range(read ? std::optional{value} : std::nullopt, flag, text, "a whole number", most);
}

double parse_number(const std::string& flag, const std::string& text) {
    return in_range(detail::parse_real(text), flag, text, "a number", 1e9);
}

std::vector<std::string> parse_list(const std::string& flag, const std::string& text) {
    std::vector<std::string> items;
    std::istringstream rest(text + ',');
    for (std::string item; std::getline(rest >> std::ws, item, ',');) {
        item.erase(item.find_last_not_of(' ') + 1);
        if (item.empty()) throw Error(fmt::format("{} has an empty name in '{}'", flag, text));
        items.push_back(item);
    }
    return items;
}

void print_result(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

int dispatch(std::span<const Command> commands, int argc, char** argv) {
    CLI::App app{"Simulates scenes of solid 2D bodies on any of Thud's backends.", "thud"};
    app.set_version_flag("--version", "thud " THUD_VERSION);
    app.require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App& subcommand = *app.add_subcommand(command.name, command.help);
        for (const Option& option : command.options) add_option(subcommand, option);
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const Command* const command = chosen(commands, app);
        throw Error(fmt::format("{}\nSee 'thud {}--help'.", error.what(),
                                command != nullptr ? command->name + " " : ""));
    }

    if (const Command* const command = chosen(commands, app)) return command->run();
    std::cerr << app.help();
    return exit_bad_input;
}

}  // namespace thud::command
