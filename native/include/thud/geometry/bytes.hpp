#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include <thud/geometry/bounds.hpp>

// Values as little-endian bytes. One function, `transfer(archive, value)`, lists a type's fields
// for both writing and reading, so the two cannot disagree.
namespace thud::bytes {

/// Says what is wrong with the bytes being read.
class Invalid : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void require(bool valid, const char* otherwise) {
    if (!valid) throw Invalid(otherwise);
}

struct NoContext {};

/// `Context` is what the `transfer` functions remember along the way.
template <class Context = NoContext>
class Writer {
public:
    static constexpr bool reads = false;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    /// For a number that may be infinite.
    template <class Number>
    void raw(const Number& number) {
        auto image = std::bit_cast<std::array<std::byte, sizeof number>>(number);
        if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(image);
        std::memcpy(extend(sizeof number), image.data(), sizeof number);
    }

    template <class Enum>
    void choice(const Enum& value, Enum /*last*/) {
        raw(static_cast<std::uint8_t>(value));
    }

    void block(std::span<const std::byte> bytes) {
        raw(std::uint64_t{bytes.size()});
        std::ranges::copy(bytes, extend(bytes.size()));
    }

    [[nodiscard]] std::span<const std::byte> written() const { return {room_.data(), size_}; }
    [[nodiscard]] std::vector<std::byte> copy() const {
        return {written().begin(), written().end()};
    }

    Context context{};

private:
    std::byte* extend(std::size_t count) {
        if (room_.size() - size_ < count) room_.resize(2 * size_ + count + 256);
        return room_.data() + std::exchange(size_, size_ + count);
    }

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
            raw(value);
        } else {
            transfer(*this, const_cast<T&>(value));  // It changes nothing when it writes.
        }
    }

    std::vector<std::byte> room_;
    std::size_t size_ = 0;
};

/// Throws `Invalid` at the end of the bytes, and for a flag, choice or number that cannot be.
template <class Context = NoContext>
class Reader {
public:
    static constexpr bool reads = true;

    explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    template <class T>
    [[nodiscard]] T next() {
        T value{};
        get(value);
        return value;
    }

    template <class Number>
    void raw(Number& number) {
        std::array<std::byte, sizeof number> image{};
        std::memcpy(image.data(), take(sizeof number).data(), sizeof number);
        if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(image);
        number = std::bit_cast<Number>(image);
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        const auto number = next<std::uint8_t>();
        require(number <= static_cast<std::uint8_t>(last), "a kind or mode is unknown");
        value = static_cast<Enum>(number);
    }

    [[nodiscard]] std::span<const std::byte> block() { return take(next<std::uint64_t>()); }

    /// Of items that each take a byte or more.
    [[nodiscard]] std::uint32_t count() {
        const auto items = next<std::uint32_t>();
        require(items <= rest_.size(), "a count is larger than the data");
        return items;
    }

    [[nodiscard]] std::span<const std::byte> take(std::uint64_t size) {
        require(size <= rest_.size(), "the data ends too soon");
        const auto length = static_cast<std::size_t>(size);
        return std::exchange(rest_, rest_.subspan(length)).first(length);
    }

    [[nodiscard]] bool finished() const { return rest_.empty(); }

    Context context{};

private:
    template <class T>
    void get(T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            const auto flag = next<std::uint8_t>();
            require(flag <= 1, "a flag is neither 0 nor 1");
            value = flag == 1;
        } else if constexpr (std::is_floating_point_v<T>) {
            raw(value);
            constexpr T largest = (std::numeric_limits<T>::max)();
            require(value >= -largest && value <= largest, "a number is not finite");
        } else if constexpr (std::is_integral_v<T>) {
            raw(value);
        } else {
            transfer(*this, value);
        }
    }

    std::span<const std::byte> rest_;
};

template <class Archive, class T>
void transfer(Archive& archive, std::vector<T>& items) {
    if constexpr (Archive::reads) {
        // Growing as it reads keeps a false count from claiming memory.
        for (std::uint32_t left = archive.count(); left > 0; --left) archive(items.emplace_back());
    } else {
        archive(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) archive(item);
    }
}

template <class Archive, class T, std::size_t size>
void transfer(Archive& archive, std::array<T, size>& items) {
    for (T& item : items) archive(item);
}

template <class Archive, class T>
void transfer(Archive& archive, std::optional<T>& value) {
    bool present = value.has_value();
    archive(present);
    if constexpr (Archive::reads) value = present ? std::optional<T>{T{}} : std::nullopt;
    if (value) archive(*value);
}

template <class Archive>
void transfer(Archive& archive, Vec2& v) {
    archive(v.x, v.y);
}

template <class Archive>
void transfer(Archive& archive, Rotation& rotation) {
    archive(rotation.cos, rotation.sin);
    if constexpr (Archive::reads) {
        const float excess = length_squared({rotation.cos, rotation.sin}) - 1;
        require(magnitude(excess) < 1e-3F, "a rotation is not of length 1");
    }
}

template <class Archive>
void transfer(Archive& archive, Pose& pose) {
    archive(pose.position, pose.rotation);
}

template <class Archive>
void transfer(Archive& archive, Bounds& bounds) {
    archive(bounds.min, bounds.max);
    if constexpr (Archive::reads) {
        require(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y,
                "a box is inside out");
    }
}

}  // namespace thud::bytes
