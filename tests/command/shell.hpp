#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include <thud/geometry/vec2.hpp>

#include "files/scratch.hpp"

namespace thud::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// A crate that falls 334 px onto a floor, and lands in step 50.
inline constexpr const char* drop_scene = R"(
[[body]]
name = "floor"
motion = "static"
position = [100, 400]
shape = { type = "box", size = [400, 20], anchor = [0.5, 0] }

[[body]]
name = "crate"
position = [100, 50]
shape = { type = "box", size = [32, 32] }
)";

/// From the table that the command prints.
inline Vec2 position_in(const std::string& table, const std::string& body) {
    std::istringstream row(table.substr(table.find('\n' + body + ' ') + 1 + body.size()));
    Vec2 position;
    if (!(row >> position.x >> position.y)) throw std::runtime_error("no " + body + " in " + table);
    return position;
}

/// Runs the real `thud` binary in a folder of its own, which starts with `drop.toml` in it.
class Shell {
public:
    Shell() { folder.write("drop.toml", drop_scene); }

    /// `prefix` goes before the command, such as an assignment to a variable.
    [[nodiscard]] Outcome thud(const std::string& arguments, const std::string& prefix = "") const {
        return run(prefix + " '" THUD_COMMAND "' " + arguments);
    }

    [[nodiscard]] Outcome run(const std::string& command) const {
        const std::string streams = streams_.path().string();
        const std::string line = "cd '" + folder.path().string() + "' && { " + command + "; } >'" +
                                 streams + "/out' 2>'" + streams + "/err'";
        const int status = std::system(line.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams_.read("out"),
                streams_.read("err")};
    }

    Scratch folder;

private:
    Scratch streams_;
    BackendVariable unset_;
};

}  // namespace thud::test
