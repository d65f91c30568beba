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
    std::error_code error;
    if (fs::is_directory(path_, error) || !path_.has_filename()) fail(EISDIR);
    if (is_standard_output(path_)) {
        stream_.reset(::fdopen(::dup(STDOUT_FILENO), "wb"));
    } else if (is_stream(path_)) {
        stream_.reset(std::fopen(path_.c_str(), "wb"));
    } else {
        target_ = resolved(path_);
        if (::access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail(errno);
        // The data gathers in a file with no name, which the system removes however the run ends.
        Draft draft = open_draft();
        fs::remove(draft.path, error);
        stream_ = std::move(draft.file);
    }
    if (!stream_) fail(errno);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail(errno);
}

void OutputFile::commit() {
    if (std::fflush(stream_.get()) != 0) fail(errno);
    if (target_.empty()) return;

    const Draft draft = open_draft();
    std::error_code ignored;
    const fs::file_status old = fs::status(target_, ignored);
    if (fs::exists(old)) fs::permissions(draft.path, old.permissions(), ignored);
    if (!copy_to(draft.file.get()) || std::rename(draft.path.c_str(), target_.c_str()) != 0) {
        const int cause = errno;
        fs::remove(draft.path, ignored);
        fail(cause);
    }
}

OutputFile::Draft OutputFile::open_draft() const {
    for (int attempt = 0;; ++attempt) {
        fs::path path = target_.parent_path() /
                        (".thud-" + std::to_string(::getpid()) + "-" + std::to_string(attempt));
        File file(std::fopen(path.c_str(), "w+bx"));
        if (file) return {std::move(path), std::move(file)};
        if (errno != EEXIST) fail(errno);
    }
}

bool OutputFile::copy_to(std::FILE* draft) const {
    std::rewind(stream_.get());
    std::array<char, 65536> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), stream_.get())) {
        if (std::fwrite(block.data(), 1, size, draft) != size) return false;
    }
    // Unsynced, a power cut just after the rename could leave the name on an empty file.
    return std::ferror(stream_.get()) == 0 && std::fflush(draft) == 0 &&
           ::fsync(::fileno(draft)) == 0;
}

void OutputFile::fail(int error_number) const {
    throw Error(path_.string() + ": cannot write the file: " +
                (error_number == ENOENT ? "its folder does not exist"
                                        : std::generic_category().message(error_number)));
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
