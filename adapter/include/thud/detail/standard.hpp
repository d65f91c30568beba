#pragma once

// The headers that a game starts from hold nothing unless THUD_HAS_CPP20 is defined, so that an
// older standard gets this one error. GCC 10 says 201709 for C++20, and MSVC has its own macro.
#if (defined(__cplusplus) && __cplusplus > 201703L) || (defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#define THUD_HAS_CPP20
#else
#error "This header needs C++20 (-std=c++20). From C or older C++, include <thud/thud.h> instead."
#endif
