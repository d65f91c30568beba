#include "c/call.hpp"

#include <array>
#include <cstdio>
#include <new>

namespace thud::c {
namespace {

struct ThreadErrors {
    /// Of a fixed size, so that running out of memory can be reported too.
    std::array<char, 1024> message{};
    ThudErrorHandler handler = nullptr;
    void* context = nullptr;
};

thread_local ThreadErrors errors;

ThudStatus note(ThudStatus status, const char* function, const char* cause) {
    std::snprintf(errors.message.data(), errors.message.size(), "%s: %s", function, cause);
    return status;
}

}  // namespace

void fail_null(const char* name) {
    throw Failure(THUD_ERROR_NULL, std::string(name) + " is null");
}

void fail_handle(const char* name, std::uint32_t generation) {
    if (generation == 0) fail_null(name);
    throw Failure(THUD_ERROR_STALE,
                  std::string(name) + " is stale: it was destroyed, or never made");
}

void fail_without_files() {
    throw Error(
        "this build of Thud has no file readers; install toml++ (libtomlplusplus-dev on Debian and "
        "Ubuntu) and build it with -DTHUD_BUILD_FILES=ON");
}

ThudStatus note_failure(const char* function) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return note(failure.status(), function, failure.what());
    } catch (const Error& error) {
        return note(THUD_ERROR_REFUSED, function, error.what());
    } catch (const std::bad_alloc&) {
        return note(THUD_ERROR_MEMORY, function, "out of memory");
    } catch (const std::exception& error) {
        return note(THUD_ERROR_OTHER, function, error.what());
    } catch (...) {
        return note(THUD_ERROR_OTHER, function, "a callback threw an exception");
    }
}

ThudStatus report(ThudStatus status) {
    if (errors.handler != nullptr) errors.handler(status, errors.message.data(), errors.context);
    return status;
}

void check_version(std::uint32_t version, const char* name, const char* maker) {
    if (version == struct_version) return;
    throw Error(std::string(name) + " must start as the value of " + maker + "()");
}

void check_choice(std::int32_t value, std::int32_t last, const char* name) {
    if (value >= 0 && value <= last) return;
    throw Error(std::string(name) + " must be one of its constants, from 0 to " +
                std::to_string(last) + ", but is " + std::to_string(value));
}

}  // namespace thud::c

const char* thud_last_error() {
    return thud::c::errors.message.data();
}

void thud_on_error(ThudErrorHandler handler, void* context) {
    thud::c::errors.handler = handler;
    thud::c::errors.context = context;
}
