#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "c/call.hpp"

namespace thud::c {

/// Owns the objects that C knows by handle. There is one table of each kind for the whole process,
/// since only something that outlives a world can tell that its handle is stale.
///
/// Slots never move and are never freed, so a look-up takes no lock, and a game may still call
/// while statics are being destroyed.
template <class Object>
class HandleTable {
public:
    constexpr explicit HandleTable(const char* name) : name_(name) {}

    /// `Id` is any struct with an index and a generation.
    template <class Id>
    Id add(std::unique_ptr<Object> object) {
        const std::lock_guard lock{mutex()};
        if (first_free_ == none) grow();
        Id id{};
        id.index = first_free_;
        Slot& slot = *slot_at(id.index);
        first_free_ = slot.next_free;
        slot.object = object.release();
        id.generation = ++slot.generation;
        return id;
    }

    template <class Id>
    Object& at(const Id& id) const {
        const Slot* slot = slot_at(id.index);
        if (slot == nullptr || slot->generation != id.generation || id.generation % 2 == 0) {
            fail_handle(name_, id.generation);
        }
        return *slot->object;
    }

    template <class Id>
    std::unique_ptr<Object> remove(const Id& id) {
        const std::lock_guard lock{mutex()};
        std::unique_ptr<Object> object{&at(id)};
        Slot& slot = *slot_at(id.index);
        slot.object = nullptr;
        // A slot that has been through every generation is retired.
        if (++slot.generation != 0) {
            slot.next_free = first_free_;
            first_free_ = id.index;
        }
        return object;
    }

private:
    struct Slot {
        /// Odd while it holds an object.
        std::atomic<std::uint32_t> generation{0};
        std::uint32_t next_free = 0;
        Object* object = nullptr;
    };

    static constexpr std::uint32_t none = 0xFFFFFFFF;
    static constexpr std::uint32_t block_size = 1024;
    static constexpr std::uint32_t max_blocks = 1024;

    static std::mutex& mutex() {
        static auto* const never_destroyed = new std::mutex;
        return *never_destroyed;
    }

    [[nodiscard]] Slot* slot_at(std::uint32_t index) const {
        if (index >= block_size * max_blocks) return nullptr;
        Slot* block = blocks_[index / block_size];
        return block != nullptr ? block + index % block_size : nullptr;
    }

    void grow() {
        if (block_count_ == max_blocks) {
            throw Error(std::string{name_} + " would be one too many: " +
                        std::to_string(block_size * max_blocks) + " have not been destroyed");
        }
        auto* block = new Slot[block_size];
        first_free_ = block_count_ * block_size;
        for (std::uint32_t i = 0; i < block_size; ++i) block[i].next_free = first_free_ + i + 1;
        block[block_size - 1].next_free = none;
        blocks_[block_count_++] = block;
    }

    const char* name_;
    std::array<std::atomic<Slot*>, max_blocks> blocks_{};
    std::uint32_t block_count_ = 0;
    std::uint32_t first_free_ = none;
};

}  // namespace thud::c
