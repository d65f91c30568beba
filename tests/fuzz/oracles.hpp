#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <thud/world.hpp>

#include "support/invariants.hpp"

// What must hold of whatever a reader accepts. Each throws `Broken` if it does not.
namespace thud::test {

/// Nothing if `call` is refused, which it must be with a message that holds `named`.
template <class Call>
auto unless_refused(const Call& call, std::string_view named = {})
    -> std::optional<decltype(call())> {
    try {
        return call();
    } catch (const Error& error) {
        const std::string message = error.what();
        require(message.find(named) != std::string::npos, "the error names no file: " + message);
        return std::nullopt;
    }
}

/// One of the backends that are built in, always the same for the same input.
[[nodiscard]] std::string backend_for(std::string_view input);

/// Its bytes can be read, and are written again the same.
void check_round_trip(const Snapshot& snapshot);
/// It steps, stays finite, can be saved, and has no contact left once its bodies are destroyed.
void check_runs(World& world);

}  // namespace thud::test
