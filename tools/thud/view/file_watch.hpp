#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

namespace thud::command {

/// Notices edits by polling paths, so it follows an editor that saves by replacing the file.
class FileWatch {
public:
    /// Replaces the list. An edit to a file that was on the old list too is not forgotten.
    void watch(std::span<const std::filesystem::path> paths);

    /// True once for each edit, on the first call that finds nothing more changed: a file that is
    /// still being written should not be read.
    [[nodiscard]] bool edited();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };

    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& path);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool settling_ = false;
};

}  // namespace thud::command
