#include <thud/detail/whole_file.hpp>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <chrono>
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

fs::path draft_name(const fs::path& folder, int number) {
    return folder / (".thud-draft-" + std::to_string(number));
}

#ifdef _WIN32

constexpr bool can_move_open_files = false;

/// Fails with `EEXIST` if the name is taken.
std::FILE* create_new_file(const fs::path& path) {
    // Its fopen takes only names in the local code page, and older ones do not know the "x".
    const int file =
        ::_wopen(path.c_str(), _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? nullptr : ::_fdopen(file, "w+b");
}

// An open file cannot be removed. The wait covers the moment between closing and renaming one.
void remove_if_abandoned(const fs::path& path) {
    std::error_code error;
    const auto written = fs::last_write_time(path, error);
    if (!error && fs::file_time_type::clock::now() - written > std::chrono::minutes(1)) {
        fs::remove(path, error);
    }
}

#else

// A draft is locked for as long as it has its name, and the system unlocks it if its writer dies.
constexpr bool can_move_open_files = true;

bool still_names(const fs::path& path, int file) {
    struct stat named {};
    struct stat opened {};
    return ::lstat(path.c_str(), &named) == 0 && ::fstat(file, &opened) == 0 &&
           S_ISREG(named.st_mode) && named.st_ino == opened.st_ino;
}

/// Fails with `EEXIST` if the name is taken.
std::FILE* create_new_file(const fs::path& path) {
    OpenFile file{std::fopen(path.c_str(), "w+bx")};
    if (!file) return nullptr;
    const int descriptor = ::fileno(file.get());
    // Where there are no locks, no draft is ever taken for abandoned.
    const bool locked = ::flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    if (locked ? still_names(path, descriptor) : errno != EWOULDBLOCK) return file.release();
    // Another save came between creating and locking it, and clears it away.
    file.reset();
    errno = EEXIST;
    return nullptr;
}

void remove_if_abandoned(const fs::path& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) return;
    if (::flock(file, LOCK_EX | LOCK_NB) == 0 && still_names(path, file)) ::unlink(path.c_str());
    ::close(file);
}

#endif

// A draft takes the lowest free number, so trying those is cheaper than listing a large folder.
void clear_abandoned_drafts(const fs::path& folder) {
    constexpr int widest_gap = 16;
    std::error_code ignored;
    for (int number = 0, gap = 0; gap < widest_gap; ++number) {
        const fs::path path = draft_name(folder, number);
        gap = fs::exists(path, ignored) ? 0 : gap + 1;
        if (gap == 0) remove_if_abandoned(path);
    }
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

    clear_abandoned_drafts(target_.parent_path());
    for (int attempt = 0; !file_; ++attempt) {
        name_ = draft_name(target_.parent_path(), attempt);
        file_.reset(create_new_file(name_));
        if (!file_ && errno != EEXIST) cannot_write(path_, errno);
    }
    if (fs::exists(old)) fs::permissions(name_, old.permissions(), ignored);
}

Draft::~Draft() {
    if (!can_move_open_files) file_.reset();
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
        (!can_move_open_files && std::fclose(file_.release()) != 0)) {
        cannot_write(path_, errno);
    }
    std::error_code error;
    fs::rename(name_, target_, error);
    if (error) refuse_to_write(path_, error.message());
    name_.clear();
    file_.reset();
}

}  // namespace thud::files
