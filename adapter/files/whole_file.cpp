#include "whole_file.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include <thud/error.hpp>

#include "text_file.hpp"

namespace thud::files {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, const std::string& cause) {
    throw Error(to_utf8(path) + ": cannot write the file: " + cause);
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

// Without this, a power cut just after the rename could leave the name on an empty file.
bool reaches_disk([[maybe_unused]] std::FILE* file) {
#if __has_include(<unistd.h>)
    return ::fsync(::fileno(file)) == 0;
#else
    return true;
#endif
}

std::error_code fill_and_close(std::FILE* file, std::span<const std::byte> bytes) {
    const bool filled = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                        std::fflush(file) == 0 && reaches_disk(file);
    const std::error_code error = filled ? std::error_code{} : last_error();
    return std::fclose(file) != 0 && filled ? last_error() : error;
}

}  // namespace

void write_whole_file(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::is_directory(old) || !path.has_filename()) cannot_write(path, "it is a folder");
    if (fs::is_other(old)) cannot_write(path, "it is not an ordinary file");
    // Through any link, which is to stay one.
    const fs::path target = fs::exists(old) ? fs::canonical(path, ignored) : path;

    fs::path draft;
    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr; ++attempt) {
        draft = target.parent_path() / (".thud-draft-" + std::to_string(attempt));
        file = std::fopen(draft.string().c_str(), "wbx");
        if (file != nullptr || errno == EEXIST) continue;
        cannot_write(path, errno == ENOENT ? "its folder does not exist" : last_error().message());
    }
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    std::error_code error = fill_and_close(file, bytes);
    if (!error) fs::rename(draft, target, error);
    if (!error) return;
    fs::remove(draft, ignored);
    cannot_write(path, error.message());
}

}  // namespace thud::files
