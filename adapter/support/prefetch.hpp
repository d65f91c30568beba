#pragma once

namespace thud::detail {

/// Hints that the memory will be read soon.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

}  // namespace thud::detail
