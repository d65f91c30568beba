#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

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

/// Runs the real `thud` binary in a folder of its own, which starts with `drop.toml` in it.
class Shell {
public:
    Shell() { folder.write("drop.toml", drop_scene); }

    /// `prefix` goes before the command, such as an assignment to a variable.
    [[nodiscard]] Outcome thud(const std::string& arguments, const std::string& prefix = "") const {
        const std::string streams = streams_.path().string();
        const std::string line = "cd '" + folder.path().string() + "' && { " + prefix +
                                 " '" THUD_COMMAND "' " + arguments + "; } >'" + streams +
                                 "/out' 2>'" + streams + "/err'";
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
