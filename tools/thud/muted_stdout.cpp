#include "muted_stdout.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace thud::command {

MutedStdout::MutedStdout() : original_(::dup(STDOUT_FILENO)) {
    if (original_ < 0) throw std::system_error(errno, std::generic_category(), "standard output");
    const int sink = ::open("/dev/null", O_WRONLY);
    if (sink < 0) {
        const int cause = errno;
        ::close(original_);
        throw std::system_error(cause, std::generic_category(), "/dev/null");
    }
    static_cast<void>(std::fflush(stdout));
    ::dup2(sink, STDOUT_FILENO);
    ::close(sink);
}

MutedStdout::~MutedStdout() {
    // What is still in the C library's buffer must go to the sink too.
    static_cast<void>(std::fflush(stdout));
    ::dup2(original_, STDOUT_FILENO);
    ::close(original_);
}

}  // namespace thud::command
