#pragma once

// What every function of the C interface is wrapped in, and the checks of its arguments.

#include <cstdint>
#include <span>
#include <string>

#include <thud/thud.h>
#include <thud/error.hpp>

namespace thud::c {

/// An error with a status of its own. Any other `Error` is `THUD_ERROR_REFUSED`.
class Failure : public Error {
public:
    Failure(ThudStatus status, const std::string& message) : Error(message), status_(status) {}
    [[nodiscard]] ThudStatus status() const { return status_; }

private:
    ThudStatus status_;
};

[[noreturn]] void fail_null(const char* name);
/// For a handle that names nothing: it is null if its generation is zero, and otherwise stale.
[[noreturn]] void fail_handle(const char* name, std::uint32_t generation);
[[noreturn]] void fail_without_files();

/// Keeps the message of the exception that is being handled, and gives its status.
ThudStatus note_failure(const char* function) noexcept;
/// Tells the game's error handler. It runs outside any `catch`, so that it may `longjmp`.
ThudStatus report(ThudStatus status);

template <class Work>
ThudStatus call(const Work& work, const char* function = __builtin_FUNCTION()) {
    ThudStatus status = THUD_OK;
    try {
        work();
        return THUD_OK;
    } catch (...) {
        status = note_failure(function);
    }
    return report(status);
}

template <class T>
T* required(T* pointer, const char* name) {
    if (pointer == nullptr) fail_null(name);
    return pointer;
}

/// Where a result goes. A call that changes anything asks for it first.
template <class T>
T& out(T* pointer) {
    return *required(pointer, "the pointer for a result");
}

/// For a result that the game may do without.
template <class T>
void give(T* pointer, const T& value) {
    if (pointer != nullptr) *pointer = value;
}

/// For a list that the game may do without, by giving null for both.
inline bool wants_list(const void* items, const std::size_t* count) {
    if (items == nullptr && count == nullptr) return false;
    required(items, "the pointer for the list");
    required(count, "the pointer for its count");
    return true;
}

template <class T>
std::span<const T> array(const T* items, std::size_t count, const char* name) {
    return {count == 0 ? items : required(items, name), count};
}

/// Marks a struct that came from its `thud_default_` function. Zeroes or garbage would otherwise
/// pass for a definition, and for fields that are added later.
inline constexpr std::uint32_t struct_version = 0x7D0D0001;

void check_version(std::uint32_t version, const char* name, const char* maker);

template <class Def>
const Def& definition(const Def* def, const char* name, const char* maker) {
    check_version(required(def, name)->version, name, maker);
    return *def;
}

void check_choice(std::int32_t value, std::int32_t last, const char* name);

/// The C constants count from zero in the order of the C++ enumerators.
template <class Enum>
Enum choice(std::int32_t value, Enum last, const char* name) {
    check_choice(value, static_cast<std::int32_t>(last), name);
    return static_cast<Enum>(value);
}

}  // namespace thud::c
