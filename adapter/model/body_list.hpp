#pragma once

#include <cstdint>
#include <vector>

#include <thud/geometry/pool.hpp>
#include <thud/geometry/simulation.hpp>

namespace thud::detail {

/// A `T` for some of the bodies, packed for iteration. `T` has a member `BodyIndex body`.
template <class T>
class BodyList {
public:
    [[nodiscard]] bool contains(BodyIndex body) const {
        return body < slots_.size() && slots_[body] != no_index;
    }

    /// Null if the body has no entry.
    [[nodiscard]] T* find(BodyIndex body) {
        return contains(body) ? &items_[slots_[body]] : nullptr;
    }

    /// The entry some way after `item`, which is worth prefetching for. Null near the end.
    [[nodiscard]] const T* ahead_of(const T& item) const {
        constexpr std::ptrdiff_t lookahead = 24;
        return items_.data() + items_.size() - &item > lookahead ? &item + lookahead : nullptr;
    }

    /// Adds a default entry if the body has none.
    T& operator[](BodyIndex body) {
        if (body >= slots_.size()) slots_.resize(std::size_t{body} + 1, no_index);
        if (slots_[body] == no_index) {
            slots_[body] = static_cast<std::uint32_t>(items_.size());
            items_.push_back({.body = body});
        }
        return items_[slots_[body]];
    }

    /// Does nothing if the body has no entry.
    void remove(BodyIndex body) {
        if (!contains(body)) return;
        items_[slots_[body]] = items_.back();
        slots_[items_.back().body] = slots_[body];
        items_.pop_back();
        slots_[body] = no_index;
    }

    /// Calls `keep(entry)` for each entry, and removes those for which it returns false.
    template <class Keep>
    void keep_if(Keep&& keep) {
        std::size_t slot = 0;
        while (slot < items_.size()) {
            if (keep(items_[slot])) {
                ++slot;
            } else {
                remove(items_[slot].body);
            }
        }
    }

    [[nodiscard]] auto begin() { return items_.begin(); }
    [[nodiscard]] auto end() { return items_.end(); }

    /// In the order of iteration, which `assign` keeps. It takes each body at most once.
    [[nodiscard]] const std::vector<T>& items() const { return items_; }
    void assign(const std::vector<T>& items) {
        keep_if([](const T& /*item*/) { return false; });
        for (const T& item : items) (*this)[item.body] = item;
    }

private:
    std::vector<T> items_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace thud::detail
