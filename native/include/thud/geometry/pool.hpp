#pragma once

#include <cstdint>
#include <vector>

namespace thud {

/// An index that points at nothing.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Items under small indices that stay put. It allocates only to grow.
template <class T>
class Pool {
public:
    std::uint32_t add(const T& item) {
        if (free_.empty()) {
            items_.push_back(item);
            free_.reserve(items_.capacity());
            return static_cast<std::uint32_t>(items_.size() - 1);
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        items_[index] = item;
        return index;
    }

    void remove(std::uint32_t index) { free_.push_back(index); }

    T& operator[](std::uint32_t index) { return items_[index]; }
    const T& operator[](std::uint32_t index) const { return items_[index]; }

    /// One more than the highest index ever given out.
    [[nodiscard]] std::size_t index_limit() const { return items_.size(); }

private:
    std::vector<T> items_;
    std::vector<std::uint32_t> free_;
};

}  // namespace thud
