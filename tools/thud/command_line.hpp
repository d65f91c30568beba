#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

// Subcommands describe themselves as plain data, so that one file alone compiles CLI11.
namespace thud::command {

inline constexpr int exit_done = 0;
inline constexpr int exit_bad_input = 2;

struct Option {
    /// "--png", or a name without dashes for a required argument.
    std::string flag;
    /// Stands for the value in the help. A switch has none.
    std::string placeholder;
    std::string help;
    /// Called with the value, if the option is given. It may throw `Error`.
    std::function<void(const std::string&)> store;
    /// An earlier option that cannot be given with this one.
    std::string excludes{};
    /// Whether it may be given again. `store` is then called each time.
    bool repeats = false;
};

struct Command {
    std::string name;
    std::string help;
    std::vector<Option> options;
    /// Called once the options are stored. Returns the exit status, or throws.
    std::function<int()> run;
};

/// A `store` that assigns the text to `target`, such as a path or an optional string.
template <class Target>
[[nodiscard]] auto store_in(Target& target) {
    return [&target](const std::string& text) { target = text; };
}

[[nodiscard]] Option switch_option(std::string flag, std::string help, bool& target);

/// Decimal only, from 0 to `most`. Otherwise they throw an `Error` that names `flag`.
[[nodiscard]] std::int64_t parse_whole_number(const std::string& flag, const std::string& text,
                                              std::int64_t most = 1'000'000'000);
[[nodiscard]] double parse_number(const std::string& flag, const std::string& text);
/// The items between commas, without the spaces around them. None may be empty.
[[nodiscard]] std::vector<std::string> parse_list(const std::string& flag, const std::string& text);

/// Writes to standard output. Throws `Error` if that fails.
void print_result(const std::string& text);

/// Runs the command that the arguments name, and returns its exit status.
[[nodiscard]] int dispatch(std::span<const Command> commands, int argc, char** argv);

}  // namespace thud::command
