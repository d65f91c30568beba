#include "json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace thud::files::ldtk {
namespace {

[[noreturn]] void fail_to_be(const Element& owner, std::string_view key,
                             const std::string& wanted) {
    if (owner.has(key)) owner.expected(key, wanted);
    const Element* given = owner.child(key);
    if (given == nullptr) owner.origin.fail("this object needs '" + std::string(key) + "'");
    given->origin.fail(std::string(key) + " must be " + wanted);
}

}  // namespace

std::span<const Element> list_of(const Element& owner, std::string_view key) {
    const Element* list = owner.child(key);
    const tiled::Attribute* plain = owner.find(key);
    if (list == nullptr && (plain == nullptr || plain->is_null())) return {};
    if (list == nullptr || !list->is_array || !list->text.empty())
        fail_to_be(owner, key, "an array of objects");
    return list->children;
}

void require_list(const Element& owner, std::string_view noun, std::string_view key) {
    if (owner.child(key) != nullptr) return;
    owner.origin_of(key).fail("this " + std::string(noun) + " needs the array '" +
                              std::string(key) + "'");
}

std::vector<float> numbers_of(const Element& owner, std::string_view key) {
    const Element* list = owner.child(key);
    if (list == nullptr && !owner.has(key)) return {};
    constexpr const char* wanted = "an array of numbers that are within the limit for positions";
    if (list == nullptr || !list->is_array || !list->children.empty())
        fail_to_be(owner, key, wanted);
    std::vector<float> numbers;
    for (std::string_view text = list->text; !text.empty();) {
        const std::string_view word = text.substr(0, text.find(','));
        const double number = tiled::to_number(word).value_or(HUGE_VAL);
        if (std::abs(number) > limits::coordinate) fail_to_be(owner, key, wanted);
        numbers.push_back(static_cast<float>(number));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return numbers;
}

std::vector<float> numbers_of(const Element& owner, std::string_view key, std::size_t count) {
    std::vector<float> numbers = numbers_of(owner, key);
    if (numbers.size() != count)
        fail_to_be(owner, key, "an array of " + std::to_string(count) + " numbers");
    return numbers;
}

Vec2 point_of(const Element& owner, std::string_view key) {
    const std::vector<float> both = numbers_of(owner, key, 2);
    return {both[0], both[1]};
}

std::optional<std::int64_t> uid_of(const Element& owner, std::string_view key) {
    const tiled::Attribute* given = owner.find(key);
    if (given == nullptr || given->is_null()) return std::nullopt;
    return owner.whole(key, std::numeric_limits<std::int32_t>::min(),
                       std::numeric_limits<std::int32_t>::max());
}

int extent_of(const Element& owner, std::string_view key, int min) {
    if (!owner.has(key)) fail_to_be(owner, key, "a whole number");
    return static_cast<int>(owner.whole(key, min, farthest));
}

}  // namespace thud::files::ldtk
