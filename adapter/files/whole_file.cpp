#include <thud/detail/whole_file.hpp>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

#include <thud/error.hpp>

#include "text_file.hpp"

namespace thud::files {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_write(const fs::path& path, const std::string& cause) {
    throw Error(to_utf8(path) + ": cannot write the file: " + cause);
}

/// Fails with `EEXIST` if the name is taken.
std::FILE* create_new_file(const fs::path& path) {
#ifdef _WIN32
    // Its fopen takes only names in the local code page, and older ones do not know the "x".
    const int file =
        ::_wopen(path.c_str(), _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? nullptr : ::_fdopen(file, "w+b");
#else
    return std::fopen(path.c_str(), "w+bx");
#endif
}

// Without this, a power cut just after the rename could leave the name on an empty file.
bool reaches_disk(std::FILE* file) {
#ifdef _WIN32
    return ::_commit(::_fileno(file)) == 0;
#else
    return ::fsync(::fileno(file)) == 0;
#endif
}

}  // namespace

void cannot_write(const fs::path& path, int cause) {
    refuse_to_write(path, cause == ENOENT ? "its folder does not exist"
                                          : std::generic_category().message(cause));
}

Draft::Draft(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path_, ignored);
    if (fs::is_directory(old) || !path_.has_filename()) refuse_to_write(path_, "it is a folder");
    if (fs::is_other(old)) refuse_to_write(path_, "it is not an ordinary file");
    target_ = fs::exists(old) ? fs::canonical(path_, ignored) : path_;

    for (int attempt = 0; !file_; ++attempt) {
        name_ = target_.parent_path() / (".thud-draft-" + std::to_string(attempt));
        file_.reset(create_new_file(name_));
        if (!file_ && errno != EEXIST) cannot_write(path_, errno);
    }
    if (fs::exists(old)) fs::permissions(name_, old.permissions(), ignored);
}

Draft::~Draft() {
    file_.reset();
    std::error_code ignored;
    if (!name_.empty()) fs::remove(name_, ignored);
}

void Draft::write(std::span<const std::byte> bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        cannot_write(path_, errno);
    }
}

void Draft::commit() {
    if (std::fflush(file_.get()) != 0 || !reaches_disk(file_.get()) ||
        std::fclose(file_.release()) != 0) {
        cannot_write(path_, errno);
    }
    std::error_code error;
    fs::rename(name_, target_, error);
    if (error) refuse_to_write(path_, error.message());
    name_.clear();
}

}  // namespace thud::files
