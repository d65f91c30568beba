#include <thud/geometry/crowd_index.hpp>

#include <bit>
#include <numeric>

namespace thud {
namespace {

// Listing pairs for one stray costs about as much as making the whole list does for this many
// boxes.
constexpr std::size_t stray_cost = 16;

// Enough for a few more such moves. More than half the box's size would list too many pairs.
float padding_for(const Bounds& before, const Bounds& after) {
    constexpr float moves = 5.25F;
    const float travel = max_norm(after.min - before.min);
    const float most = max_norm(after.size()) / 2;
    return travel < most ? std::min(moves * travel, most) : 0;
}

}  // namespace

void CrowdIndex::place(std::span<const Proxy> proxies) {
    if (!proxies.empty() && padded_.find(proxies.back().id) != nullptr) {
        samples_[sample_count_++ % samples_.size()] =
            padding_for(exact_[proxies.back().id], proxies.back().bounds);
    }
    for (const Proxy& proxy : proxies) {
        const Proxy* padded = padded_.find(proxy.id);
        if (padded != nullptr &&
            (state_ == State::overrun || contains(padded->bounds, proxy.bounds))) {
            exact_[proxy.id] = proxy.bounds;
        } else {
            pad_anew(proxy);
        }
    }
}

void CrowdIndex::pad_anew(const Proxy& proxy) {
    if (proxy.id >= exact_.size()) {
        exact_.resize(std::size_t{proxy.id} + 1);
        is_stray_.resize(exact_.size());
    }
    exact_[proxy.id] = proxy.bounds;
    padded_.place({grown(proxy.bounds, padding_), proxy.id});
    note_stray(proxy.id);
}

void CrowdIndex::remove(std::uint32_t id) {
    padded_.remove(id);
    note_stray(id);
}

void CrowdIndex::note_stray(std::uint32_t id) {
    if (state_ != State::listed || is_stray_[id]) return;
    is_stray_[id] = true;
    strays_.push_back(id);
    if (stray_cost * strays_.size() > padded_.size()) state_ = State::overrun;
}

void CrowdIndex::forget_strays() {
    for (const std::uint32_t id : strays_) is_stray_[id] = false;
    strays_.clear();
}

void CrowdIndex::pad_all() {
    // The upper quartile, so that neither one huge box nor a few still ones decide it.
    auto sorted = samples_;
    std::ranges::sort(sorted);
    padding_ = sorted[sorted.size() * 3 / 4];
    padded_.place_all(
        [&, padding = padding_](std::uint32_t id) { return grown(exact_[id], padding); });
    forget_strays();
    state_ = State::unlisted;
}

// Roughly in order of the lower id, so that whoever reads the pairs walks through memory.
void CrowdIndex::make_list(std::vector<IdPair>& scratch) {
    pad_all();
    const std::size_t first = scratch.size();
    padded_.find_all_pairs(scratch);
    const std::span<const IdPair> pairs = std::span{scratch}.subspan(first);

    constexpr std::size_t bin_count = 512;
    const auto shift = std::bit_width(exact_.size() / bin_count);
    std::array<std::uint32_t, bin_count + 1> starts{};
    for (const IdPair pair : pairs) ++starts[(std::min(pair.a, pair.b) >> shift) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    list_.resize(pairs.size());
    for (const IdPair pair : pairs) list_[starts[std::min(pair.a, pair.b) >> shift]++] = pair;
    scratch.resize(first);
    state_ = State::listed;
}

// There are too few strays for the search to add the pairs of any other box.
void CrowdIndex::mend_list() {
    if (strays_.empty()) return;
    std::erase_if(list_, [&](IdPair pair) { return is_stray_[pair.a] || is_stray_[pair.b]; });
    searchers_.clear();
    for (const std::uint32_t id : strays_) {
        if (const Proxy* stray = padded_.find(id)) searchers_.push_back(*stray);
    }
    padded_.find_pairs(searchers_, list_);
    forget_strays();
}

void CrowdIndex::find_all_pairs(std::vector<IdPair>& found) {
    if (state_ == State::listed && stray_cost * strays_.size() <= padded_.size()) {
        mend_list();
    } else {
        make_list(found);
    }
    // Which of them meet is too random to branch on, so the answers are gathered as bits.
    constexpr std::size_t block = 64;
    for (std::size_t first = 0; first < list_.size(); first += block) {
        std::uint64_t hits = 0;
        for (std::size_t i = std::min(first + block, list_.size()); i-- > first;) {
            const bool hit = meet(exact_[list_[i].a], exact_[list_[i].b]);
            hits = 2 * hits + static_cast<std::uint64_t>(hit);
        }
        for (; hits != 0; hits &= hits - 1) found.push_back(list_[first + std::countr_zero(hits)]);
    }
}

void CrowdIndex::cast(BoxCast& cast) {
    if (state_ == State::overrun) pad_all();
    padded_.cast(cast);
}

void CrowdIndex::query(const Bounds& region, std::vector<std::uint32_t>& found) {
    if (state_ == State::overrun) pad_all();
    const auto first = static_cast<std::ptrdiff_t>(found.size());
    padded_.query(region, found);
    const auto misses = [&](std::uint32_t id) { return !meet(exact_[id], region); };
    found.erase(std::remove_if(found.begin() + first, found.end(), misses), found.end());
}

}  // namespace thud
