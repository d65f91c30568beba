#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <thud/detail/whole_file.hpp>

namespace thud::command {

/// A file that is written whole or not at all: until `commit`, nothing on disk changes, even if the
/// process is killed. A pipe or a device is written as the data comes. Every failure throws an
/// `Error` that names the path and the cause.
class OutputFile {
public:
    /// Throws at once if the path cannot be written.
    explicit OutputFile(std::filesystem::path path);

    void write(std::string_view bytes);
    void commit();

private:
    std::filesystem::path path_;
    /// False for a pipe or a device.
    bool replaces_ = false;
    files::OpenFile stream_;
};

/// Whether committing to `output` would replace the file `other`, which need not exist yet.
[[nodiscard]] bool would_replace(const std::filesystem::path& output,
                                 const std::filesystem::path& other);

/// Throws `Error` if an output would replace one of `inputs`, or another output.
void check_outputs(std::vector<std::filesystem::path> inputs,
                   const std::vector<std::optional<std::filesystem::path>>& outputs);

}  // namespace thud::command
