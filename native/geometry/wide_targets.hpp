#pragma once

// Chooses the instruction sets that Highway compiles for. Include it before Highway.

// Vectors whose size is unknown at compile time cannot be members of a struct.
#define THUD_UNSIZED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#ifdef THUD_FEW_VECTOR_WIDTHS
// For small builds, and for sanitizers, under which each one takes half a minute to compile.
#define HWY_DISABLED_TARGETS (THUD_UNSIZED_TARGETS | HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#else
// These two would add only size: SSE4 is nearly as old, and the second has nothing that Thud uses.
#define HWY_DISABLED_TARGETS (THUD_UNSIZED_TARGETS | HWY_SSSE3 | HWY_AVX3_DL)
#endif
