#pragma once

#include <cstdint>

#include "codec/edits.hpp"
#include "codec/value_codec.hpp"
#include "model/step_clock.hpp"

namespace thud::detail {

/// Writes the entries of a recording.
class Journal {
public:
    template <class... Arguments>
    void write(Entry entry, const Arguments&... arguments) {
        out_(static_cast<std::uint8_t>(entry), arguments...);
        if (entry == Entry::step) ++steps_;
    }

    /// For the snapshots among them.
    [[nodiscard]] Writer& out() { return out_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    Writer out_;
    std::uint64_t steps_ = 0;
};

}  // namespace thud::detail

namespace thud::bytes {

template <class Archive>
void transfer(Archive& archive, detail::FrameSpan& frame) {
    auto& [steps, elapsed_before, overrun, on_clock] = frame;
    archive(steps, elapsed_before, overrun, on_clock);
    require(steps >= 0 && std::min(elapsed_before, overrun) >= 0 &&
                std::max(elapsed_before, overrun) <= 1,
            "a frame's length is out of range");
}

}  // namespace thud::bytes
