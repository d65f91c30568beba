#pragma once

namespace thud::command {

/// While it lives, whatever the process prints to standard output is thrown away. A debug build of
/// Chipmunk, such as Debian's, prints a banner there and has no switch to stop it.
class MutedStdout {
public:
    MutedStdout();
    MutedStdout(const MutedStdout&) = delete;
    MutedStdout& operator=(const MutedStdout&) = delete;
    MutedStdout(MutedStdout&&) = delete;
    MutedStdout& operator=(MutedStdout&&) = delete;
    ~MutedStdout();

private:
    int original_;
};

}  // namespace thud::command
