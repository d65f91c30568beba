#pragma once

// Nearly every header begins with this one. An #error alone would not stop the hundreds that
// follow.
#if !(defined(__cplusplus) && __cplusplus > 201703L) && \
    !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include "Thud needs C++20 (-std=c++20). From C or older C++, include <thud/thud.h> instead."
#endif
