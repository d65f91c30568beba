#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/simple_shapes.hpp>

// Many yes/no tests at once, with the widest vector instructions that the CPU has. Each answer is
// the one that `overlaps` gives. Nothing is checked, so the numbers must be finite.
namespace thud {

template <class T>
concept BatchShape =
    std::same_as<T, Circle> || std::same_as<T, Rect> || std::same_as<T, RotatedRect>;

namespace detail {

inline constexpr std::size_t batch_block = 32;

/// One field of a block of shapes.
struct alignas(64) BatchColumn {
    std::array<float, batch_block> values{};
};

template <BatchShape Shape>
using BatchFields = std::array<float, sizeof(Shape) / sizeof(float)>;

/// One side of a batch of tests.
struct BatchSide {
    /// The shape's `simple_rank`.
    int rank = 0;
    const BatchColumn* columns = nullptr;
    /// From one block to the next, in columns. Zero repeats the first block.
    std::size_t stride = 0;
};

struct BatchAccess;

}  // namespace detail

/// A list of shapes of one kind, stored field by field for `overlaps_each`.
template <BatchShape Shape>
class ShapeBatch {
public:
    ShapeBatch() = default;
    explicit ShapeBatch(std::span<const Shape> shapes) {
        for (const Shape& shape : shapes) push_back(shape);
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Keeps the memory, so a batch that is filled in every frame stops allocating.
    void clear() { size_ = 0; }

    void push_back(const Shape& shape) {
        if (first_column(size_) == columns_.size()) columns_.resize(columns_.size() + field_count);
        set(size_++, shape);
    }

    /// In these two, `index` must be below `size()`.
    void set(std::size_t index, const Shape& shape) {
        std::size_t column = first_column(index);
        for (const float field : std::bit_cast<Fields>(shape)) {
            columns_[column++].values[index % detail::batch_block] = field;
        }
    }
    [[nodiscard]] Shape operator[](std::size_t index) const {
        Fields fields{};
        std::size_t column = first_column(index);
        for (float& field : fields) field = columns_[column++].values[index % detail::batch_block];
        return std::bit_cast<Shape>(fields);
    }

private:
    friend struct detail::BatchAccess;

    using Fields = detail::BatchFields<Shape>;
    static constexpr std::size_t field_count = Fields{}.size();

    static std::size_t first_column(std::size_t index) {
        return index / detail::batch_block * field_count;
    }

    std::vector<detail::BatchColumn> columns_;
    std::size_t size_ = 0;
};

/// The answers of one `overlaps_each`. Use the same one again, and it stops allocating.
class BatchHits {
public:
    /// How many tests there were.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// How many of them found an overlap.
    [[nodiscard]] std::size_t count() const { return count_; }
    /// `index` must be below `size()`.
    [[nodiscard]] bool operator[](std::size_t index) const {
        return (words_[index / detail::batch_block] >> index % detail::batch_block & 1U) != 0;
    }

    /// Calls `visit(index)` for each test that found an overlap, in order.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint32_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                visit(word * detail::batch_block +
                      static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
    }

private:
    friend struct detail::BatchAccess;

    std::vector<std::uint32_t> words_;
    std::size_t size_ = 0;
    std::size_t count_ = 0;
};

struct detail::BatchAccess {
    template <BatchShape Shape>
    static BatchSide side_of(const ShapeBatch<Shape>& batch) {
        return {simple_rank<Shape>, batch.columns_.data(), batch.field_count};
    }

    static void test(BatchSide a, BatchSide b, std::size_t size, BatchHits& hits);
};

/// Sets `hits[i]` to whether `shape` overlaps `batch[i]`.
template <BatchShape A, BatchShape B>
void overlaps_each(const A& shape, const ShapeBatch<B>& batch, BatchHits& hits) {
    const auto fields = std::bit_cast<detail::BatchFields<A>>(shape);
    std::array<detail::BatchColumn, fields.size()> copies;
    for (std::size_t i = 0; i < fields.size(); ++i) copies[i].values.fill(fields[i]);
    detail::BatchAccess::test({detail::simple_rank<A>, copies.data(), 0},
                              detail::BatchAccess::side_of(batch), batch.size(), hits);
}

/// Sets `hits[i]` to whether `a[i]` overlaps `b[i]`, for each index that both have.
template <BatchShape A, BatchShape B>
void overlaps_each(const ShapeBatch<A>& a, const ShapeBatch<B>& b, BatchHits& hits) {
    detail::BatchAccess::test(detail::BatchAccess::side_of(a), detail::BatchAccess::side_of(b),
                              (std::min)(a.size(), b.size()), hits);
}

}  // namespace thud
