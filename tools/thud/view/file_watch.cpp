#include "file_watch.hpp"

#include <system_error>
#include <utility>

namespace thud::command {

namespace fs = std::filesystem;

void FileWatch::watch(std::span<const fs::path> paths) {
    std::map<fs::path, Stamp> stamps;
    for (const fs::path& path : paths) {
        const auto known = stamps_.find(path);
        stamps.emplace(path, known != stamps_.end() ? known->second : stamp_of(path));
    }
    stamps_ = std::move(stamps);
}

bool FileWatch::edited() {
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        changed = changed || now != stamp;
        stamp = now;
    }
    return std::exchange(settling_, changed) && !changed;
}

FileWatch::Stamp FileWatch::stamp_of(const fs::path& path) {
    // A missing file has a stamp too: the values that these return on failure.
    std::error_code ignored;
    return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

}  // namespace thud::command
