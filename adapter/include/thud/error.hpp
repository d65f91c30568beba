#pragma once

#include <stdexcept>

namespace thud {

/// Thrown for bad input and for what a backend cannot do, in release builds too. The message names
/// the field and the value. The call that throws it has changed nothing.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace thud
