#pragma once

#include <thread>

#include <hwy/cache_control.h>

namespace thud::native {

/// Waits without sleeping: most waits within a step are far shorter than a wake-up.
template <class Ready>
void spin_until(const Ready& ready) {
    constexpr int spins_before_yielding = 2000;
    for (int spins = 0; !ready();) {
        if (spins < spins_before_yielding) {
            ++spins;
            hwy::Pause();
        } else {
            std::this_thread::yield();
        }
    }
}

}  // namespace thud::native
