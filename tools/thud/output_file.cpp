#include "output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <thud/error.hpp>

namespace thud::command {
namespace {

namespace fs = std::filesystem;
using files::cannot_write;

bool is_standard_output(const fs::path& path) {
    struct stat named {};
    struct stat standard {};
    return ::stat(path.c_str(), &named) == 0 && ::fstat(STDOUT_FILENO, &standard) == 0 &&
           named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path result = fs::weakly_canonical(fs::absolute(path), error);
    return error ? path : result;
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    if (is_standard_output(path_)) {
        stream_.reset(::fdopen(::dup(STDOUT_FILENO), "wb"));
    } else if (is_stream(path_)) {
        stream_.reset(std::fopen(path_.c_str(), "wb"));
    } else {
        // The data gathers in a file with no name, which the system removes however the run ends.
        stream_ = files::Draft{path_}.release();
        replaces_ = true;
        if (::access(path_.c_str(), W_OK) != 0 && errno != ENOENT) cannot_write(path_, errno);
    }
    if (!stream_) cannot_write(path_, errno);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
        cannot_write(path_, errno);
    }
}

void OutputFile::commit() {
    if (std::fflush(stream_.get()) != 0) cannot_write(path_, errno);
    if (!replaces_) return;

    files::Draft draft{path_};
    std::rewind(stream_.get());
    std::array<std::byte, 65536> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), stream_.get())) {
        draft.write(std::span{block}.first(size));
    }
    if (std::ferror(stream_.get()) != 0) cannot_write(path_, errno);
    draft.commit();
}

bool would_replace(const fs::path& output, const fs::path& other) {
    return !is_stream(output) && resolved(output) == resolved(other);
}

void check_outputs(std::vector<fs::path> inputs,
                   const std::vector<std::optional<fs::path>>& outputs) {
    std::vector<fs::path> in_use = std::move(inputs);
    for (const std::optional<fs::path>& output : outputs) {
        if (!output) continue;
        for (const fs::path& used : in_use) {
            if (would_replace(*output, used)) {
                throw Error(output->string() + ": cannot write the file: this run also uses it");
            }
        }
        in_use.push_back(*output);
    }
}

}  // namespace thud::command
