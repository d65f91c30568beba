#include "sync/link_table.hpp"

#include <bit>
#include <utility>

namespace thud::detail {

Link* LinkTable::find(const void* sprite) {
    for (std::uint32_t slot = bucket(sprite); slot != none; slot = links_[slot].next) {
        if (links_[slot].sprite == sprite) return &links_[slot];
    }
    return nullptr;
}

void LinkTable::insert(Link link) {
    const std::uint32_t index = link.body.index;
    if (index >= slot_by_body_index_.size()) slot_by_body_index_.resize(index + 1, none);
    if (slot_by_body_index_[index] != none) erase(links_[slot_by_body_index_[index]]);
    if (Link* old = find(link.sprite)) erase(*old);
    if (links_.size() == buckets_.size()) grow_buckets();

    const auto slot = static_cast<std::uint32_t>(links_.size());
    links_.push_back(std::move(link));
    slot_by_body_index_[index] = slot;
    chain(slot);
}

void LinkTable::relocate(Link& link, void* sprite) {
    const std::uint32_t slot = slot_by_body_index_[link.body.index];
    reference_to(slot) = link.next;
    link.sprite = sprite;
    chain(slot);
}

void LinkTable::erase(Link& link) {
    const std::uint32_t slot = slot_by_body_index_[link.body.index];
    reference_to(slot) = link.next;
    slot_by_body_index_[link.body.index] = none;

    const auto last = static_cast<std::uint32_t>(links_.size() - 1);
    if (slot != last) {
        reference_to(last) = slot;
        link = std::move(links_[last]);
        slot_by_body_index_[link.body.index] = slot;
    }
    links_.pop_back();
}

std::uint32_t& LinkTable::bucket(const void* sprite) {
    // Knuth's multiplicative hash, which spreads the evenly spaced addresses of an array.
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::uint64_t hash = reinterpret_cast<std::uintptr_t>(sprite) * golden_ratio;
    return buckets_[static_cast<std::size_t>(hash >> (64 - std::countr_zero(buckets_.size())))];
}

std::uint32_t& LinkTable::reference_to(std::uint32_t slot) {
    std::uint32_t* reference = &bucket(links_[slot].sprite);
    while (*reference != slot) reference = &links_[*reference].next;
    return *reference;
}

void LinkTable::chain(std::uint32_t slot) {
    std::uint32_t& first = bucket(links_[slot].sprite);
    links_[slot].next = first;
    first = slot;
}

void LinkTable::grow_buckets() {
    buckets_ = std::vector<std::uint32_t>(2 * buckets_.size(), none);
    for (std::uint32_t slot = 0; slot < links_.size(); ++slot) chain(slot);
}

}  // namespace thud::detail
