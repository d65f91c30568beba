#pragma once

#include <thud/geometry/standard.hpp>

// A linker keeps one copy of each inline function, and a game's may have been compiled with fused
// multiply-adds or fast maths. So inline arithmetic goes in this namespace, whose name is another
// within the library, and the library's results never depend on a game's flags.
#ifdef THUD_EXACT_MATH
#define THUD_MATH exact_math
#else
#define THUD_MATH inline_math
#endif

// For a member function, which cannot change its namespace, and so is to have no copy at all.
#ifdef _MSC_VER
#define THUD_ALWAYS_INLINE [[msvc::forceinline]]
#else
#define THUD_ALWAYS_INLINE [[gnu::always_inline]]
#endif
