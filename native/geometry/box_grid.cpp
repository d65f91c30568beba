#include <thud/geometry/box_grid.hpp>

#include <array>
#include <bit>
#include <iterator>
#include <numeric>

#include <hwy/cache_control.h>

namespace thud {
namespace {

using detail::GridLevel;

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

// For the boxes that are within `size_limit`.
void lay_out(GridLevel& level, std::span<const Proxy> proxies, float size_limit) {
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
    // With room for the rounding of sizes, and of the places that cells are worked out from.
    level.cell_size = largest * 1.001F + max_norm(corners.size()) * 5e-7F;

    const auto buckets = static_cast<std::uint32_t>(std::bit_ceil(count + count / 4 + 64));
    detail::GridCells& cells = level.cells;
    cells = {corners.min, 1 / level.cell_size, 0, buckets - 1};
    // Spare columns keep the end of one row from being the neighbour of the next row's start.
    cells.stride = cells.column_of(corners.max.x) + 4;
    if (std::uint64_t{cells.stride} * (cells.row_of(corners.max.y) + 2) > buckets) {
        // The golden ratio spreads the rows of any cluster evenly over the buckets.
        cells.stride = static_cast<std::uint32_t>(0.6180339887 * buckets) | 1U;
    }
    level.starts.resize(std::size_t{buckets} + 2);
    level.ids.resize(count);
    for (std::vector<float>* side : {&level.min_x, &level.min_y, &level.max_x, &level.max_y}) {
        side->resize(count + GridLevel::max_lanes);
    }
}

// A counting sort. Counts go two places up, so that scattering leaves `starts` as it should be.
// Only the places in `proxies` are scattered, since random reads cost less than random writes.
void fill(GridLevel& level, std::span<const Proxy> proxies, float size_limit) {
    const detail::GridCells cells = level.cells;
    const bool all_fit = level.size() == proxies.size();
    const auto for_each_bucket = [&](auto visit) {
        for (std::uint32_t place = 0; place < proxies.size(); ++place) {
            if (all_fit || size_of(proxies[place]) <= size_limit) {
                visit(place, std::size_t{cells.bucket_of(proxies[place].bounds.min)});
            }
        }
    };
    std::vector<std::uint32_t>& starts = level.starts;
    std::ranges::fill(starts, 0);
    for_each_bucket([&](std::uint32_t /*place*/, std::size_t bucket) { ++starts[bucket + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for_each_bucket(
        [&](std::uint32_t place, std::size_t bucket) { level.ids[starts[bucket + 1]++] = place; });
    for (std::size_t box = 0; box < level.ids.size(); ++box) {
        const auto& [bounds, id] = proxies[level.ids[box]];
        level.ids[box] = id;
        level.min_x[box] = bounds.min.x;
        level.min_y[box] = bounds.min.y;
        level.max_x[box] = bounds.max.x;
        level.max_y[box] = bounds.max.y;
    }
}

template <class Visit>
void search(const GridLevel& level, const Bounds& region, Visit&& visit) {
    const Vec2 low = max_each(grown(region, level.cell_size).min, level.corners.min);
    const Vec2 high = min_each(region.max, level.corners.max);
    if (low.x > high.x || low.y > high.y) return;

    const detail::GridCells cells = level.cells;
    const std::uint32_t first_column = cells.column_of(low.x);
    const std::uint32_t width = cells.column_of(high.x) - first_column + 1;
    const std::uint32_t first_row = cells.row_of(low.y);
    const std::uint32_t height = cells.row_of(high.y) - first_row + 1;
    if (std::uint64_t{width} * height > level.size()) {
        for (std::uint32_t box = 0; box < level.size(); ++box) {
            if (meet(level.bounds(box), region)) visit(level.ids[box]);
        }
        return;
    }
    const std::uint32_t buckets = cells.bucket_mask + 1;
    for (std::uint32_t row = first_row; row < first_row + height; ++row) {
        const auto test_buckets = [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t box = level.starts[first]; box < level.starts[end]; ++box) {
                // Two rows of a wide region can share buckets.
                if (meet(level.bounds(box), region) && cells.row_of(level.min_y[box]) == row) {
                    visit(level.ids[box]);
                }
            }
        };
        const std::uint32_t first = (row * cells.stride + first_column) & cells.bucket_mask;
        test_buckets(first, std::min(first + width, buckets));
        if (first + width > buckets) test_buckets(0, first + width - buckets);
    }
}

void cast_through(const GridLevel& level, std::uint32_t first_box, std::uint32_t end_box,
                  BoxCast& cast) {
    // Otherwise it would be fetched only once a box's bounds had come.
    hwy::Prefetch(level.ids.data() + first_box);
    const bool backward = cast.travel().x < 0;
    for (std::uint32_t i = first_box; i < end_box; ++i) {
        const std::uint32_t box = backward ? first_box + (end_box - 1 - i) : i;
        if (cast.reaches(level.bounds(box))) cast.visit(level.ids[box]);
    }
}

// Row by row in the direction of travel, so that a hit cuts the walk short.
void walk(const GridLevel& level, BoxCast& cast) {
    const detail::GridCells cells = level.cells;
    const float cell = level.cell_size;
    // The lowest corners of the boxes that may meet `region`.
    const auto corners_near = [&](const Bounds& region) {
        const auto inside = [&](Vec2 point) {
            return min_each(max_each(point, level.corners.min), level.corners.max);
        };
        return Bounds{inside(region.min - Vec2{cell, cell}), inside(region.max)};
    };
    const BoxCast::Span whole =
        cast.span_in({level.corners.min, level.corners.max + Vec2{cell, cell}});
    if (whole.enter > whole.exit) return;

    const Bounds all = corners_near(cast.covered(whole));
    const std::uint32_t first_row = cells.row_of(all.min.y);
    const std::uint32_t rows = cells.row_of(all.max.y) - first_row + 1;
    const float across = cast.start().size().x / cell + 2;
    if (static_cast<float>(rows) * across + all.size().x / cell >
        static_cast<float>(level.size())) {
        return cast_through(level, 0, level.size(), cast);
    }

    const std::uint32_t buckets = cells.bucket_mask + 1;
    for (std::uint32_t i = 0; i < rows; ++i) {
        const std::uint32_t row = first_row + (cast.travel().y < 0 ? rows - 1 - i : i);
        const float top = cells.origin.y + static_cast<float>(row) * cell;
        // A box hangs up to a cell below its own. The rest is for rounding.
        const float slack = 1e-6F * (magnitude(cells.origin.y) + magnitude(top));
        const BoxCast::Span level_with = cast.span_of_rows(top - slack, top + 2 * cell + slack);
        if (level_with.enter > cast.limit() && cast.travel().y != 0) return;
        const BoxCast::Span span{std::max(level_with.enter, whole.enter),
                                 std::min({level_with.exit, whole.exit, cast.limit()})};
        if (span.enter > span.exit) continue;

        const Bounds near = corners_near(cast.covered(span));
        const std::uint32_t column = cells.column_of(near.min.x);
        const std::uint32_t first = (row * cells.stride + column) & cells.bucket_mask;
        const std::uint32_t end = first + cells.column_of(near.max.x) - column + 1;
        const std::uint32_t next_row =
            cast.travel().y < 0 ? first - cells.stride : first + cells.stride;
        hwy::Prefetch(&level.starts[next_row & cells.bucket_mask]);
        cast_through(level, level.starts[first], level.starts[std::min(end, buckets)], cast);
        if (end > buckets) cast_through(level, 0, level.starts[end - buckets], cast);
    }
}

// Either level can search the other; a coarse box covers many fine cells.
void find_pairs_between(const GridLevel& fine, const GridLevel& coarse,
                        std::vector<IdPair>& found) {
    const double fine_count = fine.size();
    const double cells_across = coarse.cell_size / fine.cell_size;
    const double coarse_cost = coarse.size() * std::min(cells_across * cells_across, fine_count);
    const bool coarse_searches = coarse_cost < 16 * fine_count;
    const GridLevel& searchers = coarse_searches ? coarse : fine;
    for (std::uint32_t box = 0; box < searchers.size(); ++box) {
        search(coarse_searches ? fine : coarse, searchers.bounds(box), [&](std::uint32_t id) {
            found.push_back({searchers.ids[box], id});
        });
    }
}

}  // namespace

void BoxGrid::build(std::span<const Proxy> proxies) {
    level_count_ = 0;
    oversized_.clear();
    while (!proxies.empty()) {
        if (level_count_ == levels_.size()) levels_.emplace_back();
        GridLevel& level = levels_[level_count_++];
        const float size_limit = size_limit_for(proxies);
        lay_out(level, proxies, size_limit);
        fill(level, proxies, size_limit);
        if (level.size() == proxies.size()) return;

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
        search(levels_[i], region, [&](std::uint32_t id) { found.push_back(id); });
    }
}

void BoxGrid::for_each(const Bounds& region, void* context,
                       void (*visit)(void*, std::uint32_t)) const {
    for (std::size_t i = 0; i < level_count_; ++i) {
        search(levels_[i], region, [&](std::uint32_t id) { visit(context, id); });
    }
}

void BoxGrid::cast(BoxCast& cast) const {
    for (std::size_t i = 0; i < level_count_; ++i) walk(levels_[i], cast);
}

void BoxGrid::find_pairs(std::vector<IdPair>& found) const {
    for (std::size_t i = 0; i < level_count_; ++i) {
        levels_[i].find_pairs(found);
        for (std::size_t j = i + 1; j < level_count_; ++j) {
            find_pairs_between(levels_[i], levels_[j], found);
        }
    }
}

}  // namespace thud
