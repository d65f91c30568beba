#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace thud::files::tiled {

/// What a reader has passed over. A slip is often made on hundreds of objects, so each kind is told
/// once, with a count.
class Warnings {
public:
    /// `message` starts with `FILE:LINE`.
    void add(const std::string& kind, std::string message);
    [[nodiscard]] std::vector<std::string> lines() const;

private:
    struct Entry {
        std::string kind;
        std::string message;
        std::size_t repeats = 0;
    };

    std::vector<Entry> entries_;
    std::size_t left_out_ = 0;
};

}  // namespace thud::files::tiled
