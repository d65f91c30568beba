#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <thud/world.hpp>

// Checks for code that runs outside a test's own thread, or outside GoogleTest.
namespace thud::test {

/// A promise of the library does not hold. Unlike an `Error`, nothing may catch it and go on.
class Broken : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

inline void require(bool holds, std::string_view otherwise) {
    if (!holds) throw Broken(std::string(otherwise));
}

/// Every number that can be read about the bodies, joints, contacts and events is finite, and the
/// parts of the world agree with each other.
void check_invariants(const World& world);

}  // namespace thud::test
