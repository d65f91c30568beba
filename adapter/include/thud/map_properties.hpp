#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Link thud::files to use this header.
namespace thud {

struct MapProperty;

/// The custom properties of something in a map, with those that it inherits. Cheap to copy.
class MapProperties {
public:
    MapProperties() = default;
    explicit MapProperties(std::vector<MapProperty> own);

    /// These, and those of `base` that have other names.
    [[nodiscard]] MapProperties over(const MapProperties& base) const;

    /// Null if there is none. A property lives as long as any copy of its set.
    [[nodiscard]] const MapProperty* find(std::string_view name) const;
    /// Own properties first, in the order of the file.
    [[nodiscard]] std::vector<const MapProperty*> all() const;

    /// Each gives `fallback` if there is no such property, and throws as `MapProperty` does.
    [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
    [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
    [[nodiscard]] std::string text(std::string_view name, std::string_view fallback = {}) const;
    /// Of a property that is a class or a list; empty if there is no such property.
    [[nodiscard]] MapProperties members(std::string_view name) const;

private:
    /// Shared with the template, tile or class that each comes from.
    std::vector<std::shared_ptr<const std::vector<MapProperty>>> sources_;
};

/// One custom property.
struct MapProperty {
    enum class Type : std::uint8_t { text, number, flag, color, file, object, members };

    /// The items of a list are named "0", "1" and so on.
    std::string name{};
    /// Old maps call everything text.
    Type type = Type::text;
    /// The value as written, such as "0.5", "true", "#ff336699" or an object's id. A file's path is
    /// made usable from the working directory.
    std::string text{};
    /// The name of its class or enum, if it has one.
    std::string class_name{};
    MapProperties members{};
    /// `FILE:LINE`, for messages.
    std::string origin{};
    /// Of an enum that the project defines: the names that are chosen, however they are stored.
    std::vector<std::string> choices{};
    /// Of an enum whose values are flags: a bit for each choice, from 1 for the enum's first value.
    std::optional<std::uint32_t> bits{};

    /// Both throw `Error`, naming the file and the line, if the text is something else.
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
};

}  // namespace thud
