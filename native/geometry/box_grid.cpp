#include <thud/geometry/box_grid.hpp>

#include <array>
#include <bit>
#include <iterator>
#include <numeric>

namespace thud {
namespace {

// Keeps cell numbers within 32 bits across the whole range of coordinates.
constexpr float min_cell_size = 0.25F;

float size_of(const Proxy& proxy) {
    const Vec2 size = proxy.bounds.size();
    return std::max(std::max(size.x, size.y), min_cell_size);
}

// A few times the median size, so that a level takes about half of the boxes left, or more.
float size_limit_for(std::span<const Proxy> proxies) {
    constexpr std::size_t most_samples = 63;
    std::array<float, most_samples> sizes{};
    const std::size_t count = std::min(proxies.size(), most_samples);
    for (std::size_t i = 0; i < count; ++i) sizes[i] = size_of(proxies[i * proxies.size() / count]);
    const std::span<float> sampled{sizes.data(), count};
    std::ranges::nth_element(sampled, sampled.begin() + static_cast<std::ptrdiff_t>(count / 2));
    return 2.5F * sampled[count / 2];
}

}  // namespace

std::uint32_t BoxGrid::Level::column_of(double x) const {
    return static_cast<std::uint32_t>((x - corners.min.x) * cells_per_pixel);
}

std::uint32_t BoxGrid::Level::row_of(double y) const {
    return static_cast<std::uint32_t>((y - corners.min.y) * cells_per_pixel);
}

std::uint32_t BoxGrid::Level::bucket_of(const Bounds& bounds) const {
    return (row_of(bounds.min.y) * stride + column_of(bounds.min.x)) & bucket_mask;
}

void BoxGrid::Level::lay_out(std::size_t count) {
    cell_size *= 1.001F;  // Sizes were rounded.
    cells_per_pixel = 1.0 / cell_size;

    const auto buckets = static_cast<std::uint32_t>(std::bit_ceil(2 * count + 64));
    bucket_mask = buckets - 1;
    // Spare columns keep the end of one row from being the neighbour of the next row's start.
    stride = column_of(corners.max.x) + 4;
    if (std::uint64_t{stride} * (row_of(corners.max.y) + 2) > buckets) {
        // The golden ratio spreads the rows of any cluster evenly over the buckets.
        stride = static_cast<std::uint32_t>(0.6180339887 * buckets) | 1U;
    }
    starts.assign(std::size_t{buckets} + 2, 0);
    sorted.resize(count);
}

// A counting sort. Counts go two places up, so that scattering leaves `starts` as it should be.
void BoxGrid::Level::fill(std::span<const Proxy> proxies, float size_limit) {
    for (const Proxy& proxy : proxies) {
        if (size_of(proxy) <= size_limit) ++starts[bucket_of(proxy.bounds) + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Proxy& proxy : proxies) {
        if (size_of(proxy) <= size_limit) sorted[starts[bucket_of(proxy.bounds) + 1]++] = proxy;
    }
}

// Calls `visit(begin, end)` with the ranges of `sorted` that a run of buckets covers.
template <class Visit>
void BoxGrid::Level::for_buckets(std::uint32_t first, std::uint32_t count, Visit&& visit) const {
    first &= bucket_mask;
    const std::uint32_t buckets = bucket_mask + 1;
    visit(starts[first], starts[std::min(first + count, buckets)]);
    if (first + count > buckets) visit(0U, starts[first + count - buckets]);
}

template <class Visit>
void BoxGrid::Level::query(const Bounds& region, Visit&& visit) const {
    const double low_x = std::max<double>(double{region.min.x} - cell_size, corners.min.x);
    const double low_y = std::max<double>(double{region.min.y} - cell_size, corners.min.y);
    const Vec2 high = min_each(region.max, corners.max);
    if (low_x > high.x || low_y > high.y) return;

    const std::uint32_t first_column = column_of(low_x);
    const std::uint32_t width = column_of(high.x) - first_column + 1;
    const std::uint32_t first_row = row_of(low_y);
    const std::uint32_t height = row_of(high.y) - first_row + 1;
    if (std::uint64_t{width} * height > sorted.size()) {
        for (const Proxy& proxy : sorted) {
            if (meet(proxy.bounds, region)) visit(proxy.id);
        }
        return;
    }
    for (std::uint32_t row = first_row; row < first_row + height; ++row) {
        const auto test_range = [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t i = begin; i < end; ++i) {
                // Two rows of a wide region can share buckets.
                const Bounds& bounds = sorted[i].bounds;
                if (meet(bounds, region) && row_of(bounds.min.y) == row) visit(sorted[i].id);
            }
        };
        for_buckets(row * stride + first_column, width, test_range);
    }
}

// Each box looks only forward: along its own row, and at three cells of the next.
void BoxGrid::Level::find_pairs(std::vector<IdPair>& found) const {
    for (std::uint32_t index = 0; index < sorted.size(); ++index) {
        const Proxy proxy = sorted[index];
        const auto test_range = [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t i = begin; i < end; ++i) {
                if (meet(proxy.bounds, sorted[i].bounds)) found.push_back({proxy.id, sorted[i].id});
            }
        };
        const std::uint32_t bucket = bucket_of(proxy.bounds);
        if (bucket < bucket_mask) {
            test_range(index + 1, starts[bucket + 2]);
        } else {
            test_range(index + 1, starts[bucket + 1]);
            test_range(0, starts[1]);
        }
        for_buckets(bucket + stride - 1, 3, test_range);
    }
}

void BoxGrid::build(std::span<const Proxy> proxies) {
    level_count_ = 0;
    oversized_.clear();
    while (!proxies.empty()) {
        if (level_count_ == levels_.size()) levels_.emplace_back();
        Level& level = levels_[level_count_++];

        const float size_limit = size_limit_for(proxies);
        Bounds corners = Bounds::empty();
        float largest = 0;
        std::size_t count = 0;
        for (const Proxy& proxy : proxies) {
            if (size_of(proxy) > size_limit) continue;
            corners = merged(corners, proxy.bounds.min);
            largest = std::max(largest, size_of(proxy));
            ++count;
        }
        level.corners = corners;
        level.cell_size = largest;
        level.lay_out(count);
        level.fill(proxies, size_limit);
        if (count == proxies.size()) return;

        const auto left_over = [&](const Proxy& proxy) { return size_of(proxy) > size_limit; };
        if (level_count_ == 1) {
            std::ranges::copy_if(proxies, std::back_inserter(oversized_), left_over);
        } else {
            std::erase_if(oversized_, [&](const Proxy& proxy) { return !left_over(proxy); });
        }
        proxies = oversized_;
    }
}

void BoxGrid::query(const Bounds& region, std::vector<std::uint32_t>& found) const {
    for (std::size_t i = 0; i < level_count_; ++i) {
        levels_[i].query(region, [&](std::uint32_t id) { found.push_back(id); });
    }
}

void BoxGrid::for_each(const Bounds& region, void* context,
                       void (*visit)(void*, std::uint32_t)) const {
    for (std::size_t i = 0; i < level_count_; ++i) {
        levels_[i].query(region, [&](std::uint32_t id) { visit(context, id); });
    }
}

void BoxGrid::find_pairs(std::vector<IdPair>& found) const {
    for (std::size_t i = 0; i < level_count_; ++i) {
        const Level& fine = levels_[i];
        fine.find_pairs(found);
        for (std::size_t j = i + 1; j < level_count_; ++j) {
            // Either level can search the other; a coarse box covers many fine cells.
            const Level& coarse = levels_[j];
            const auto fine_count = static_cast<double>(fine.sorted.size());
            const double cells_across = coarse.cell_size * fine.cells_per_pixel;
            const double coarse_cost = static_cast<double>(coarse.sorted.size()) *
                                       std::min(cells_across * cells_across, fine_count);
            const bool coarse_searches = coarse_cost < 16 * fine_count;
            for (const Proxy& proxy : (coarse_searches ? coarse : fine).sorted) {
                (coarse_searches ? fine : coarse).query(proxy.bounds, [&](std::uint32_t id) {
                    found.push_back({proxy.id, id});
                });
            }
        }
    }
}

}  // namespace thud
