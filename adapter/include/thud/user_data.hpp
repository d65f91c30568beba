#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <typeinfo>

namespace thud {

/// Leads from a body back to the game: a pointer to one of its objects, or a number such as an
/// entity id. Thud never follows the pointer, and does not keep the object alive.
class UserData {
public:
    constexpr UserData() = default;

    template <class T>
    requires(!std::is_const_v<T>) UserData(T* object)  // NOLINT(*-explicit-*): `.user = &ship`
        : type_(&typeid(T*)), value_{.object = object} {}

    /// Unlike a pointer, an id is kept in a snapshot file.
    [[nodiscard]] static UserData from_id(std::uint64_t id) {
        UserData data;
        data.type_ = &typeid(std::uint64_t);
        data.value_.id = id;
        return data;
    }

    /// The object if it was given as exactly a `T*`, otherwise null.
    template <class T>
    [[nodiscard]] T* as() const {
        return holds(typeid(std::remove_const_t<T>*)) ? static_cast<T*>(value_.object) : nullptr;
    }

    /// Unset unless it came from `from_id`.
    [[nodiscard]] std::optional<std::uint64_t> id() const {
        return holds(typeid(std::uint64_t)) ? std::optional{value_.id} : std::nullopt;
    }

    [[nodiscard]] bool is_empty() const { return type_ == nullptr; }

private:
    union Value {
        void* object;
        std::uint64_t id;
    };

    [[nodiscard]] bool holds(const std::type_info& type) const {
        return type_ != nullptr && *type_ == type;
    }

    const std::type_info* type_ = nullptr;
    Value value_{.object = nullptr};
};

}  // namespace thud
