#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <typeinfo>

namespace thud {
namespace detail {

/// Its address stands for a type. Each shared library may have its own copy, which `info` matches
/// up unless one of them was compiled without RTTI.
struct UserType {
    const std::type_info* info = nullptr;
    bool is_id = false;
};

template <class T>
inline constexpr UserType user_type {
#if defined(__cpp_rtti) || defined(_CPPRTTI)
    .info = &typeid(T),
#endif
    .is_id = std::is_same_v<T, std::uint64_t>
};

}  // namespace detail

/// Leads from a body back to the game: a pointer to one of its objects, or a number such as an
/// entity id. Thud never follows the pointer, and does not keep the object alive.
class UserData {
public:
    constexpr UserData() = default;

    template <class T>
    requires(!std::is_const_v<T>) UserData(T* object)  // NOLINT(*-explicit-*): `.user = &ship`
        : type_(&detail::user_type<T*>), value_{.object = object} {}

    /// Unlike a pointer, an id is kept in a snapshot file.
    [[nodiscard]] static UserData from_id(std::uint64_t id) {
        UserData data;
        data.type_ = &detail::user_type<std::uint64_t>;
        data.value_.id = id;
        return data;
    }

    /// The object if it was given as exactly a `T*`, otherwise null.
    template <class T>
    [[nodiscard]] T* as() const {
        const bool held = holds(detail::user_type<std::remove_const_t<T>*>);
        return held ? static_cast<T*>(value_.object) : nullptr;
    }

    /// Unset unless it came from `from_id`.
    [[nodiscard]] std::optional<std::uint64_t> id() const {
        return type_ != nullptr && type_->is_id ? std::optional{value_.id} : std::nullopt;
    }

    [[nodiscard]] bool is_empty() const { return type_ == nullptr; }

private:
    union Value {
        void* object;
        std::uint64_t id;
    };

    [[nodiscard]] bool holds(const detail::UserType& type) const {
        if (type_ == &type) return true;
        return type_ != nullptr && type_->info != nullptr && type.info != nullptr &&
               *type_->info == *type.info;
    }

    const detail::UserType* type_ = nullptr;
    Value value_{.object = nullptr};
};

}  // namespace thud
