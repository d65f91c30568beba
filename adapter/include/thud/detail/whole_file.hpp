#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>

// Not part of the API: how the library and the command write a file whole or not at all. Each
// failure throws an `Error` with the path and the cause.
namespace thud::files {

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// `cause` is a value of `errno`.
[[noreturn]] void cannot_write(const std::filesystem::path& path, int cause);

/// A new file beside `path`. It takes that one's place on `commit`, and is otherwise removed.
/// Making one clears from that folder the drafts of programs that were killed.
class Draft {
public:
    explicit Draft(std::filesystem::path path);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    void write(std::span<const std::byte> bytes);
    void commit();
    /// In place of `commit`: the file, open for reading too, which will have no name.
    [[nodiscard]] OpenFile release() { return std::move(file_); }

private:
    std::filesystem::path path_;
    /// With links followed, so that they stay links.
    std::filesystem::path target_;
    /// Empty once it is committed.
    std::filesystem::path name_;
    OpenFile file_;
};

}  // namespace thud::files
