#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <thud/map_properties.hpp>

#include "element.hpp"

namespace thud::files::tiled {

/// The classes and enums of a Tiled project. A map holds only the members that someone has set and
/// only the number or the names of an enum's value, so reading its properties takes these.
class PropertyTypes {
public:
    /// Returns the default members of each class.
    std::map<std::string, MapProperties> read_project(const Element& root);

    [[nodiscard]] MapProperties properties_in(const Element& owner) {
        return members_in(owner, {});
    }

private:
    struct Class {
        /// Valid while the project is read, and null from when this class is.
        const Element* unread = nullptr;
        MapProperties members{};
    };
    struct Enum {
        std::vector<std::string> values{};
        bool flags = false;
    };

    [[nodiscard]] MapProperties defaults_of(const std::string& class_name);
    [[nodiscard]] MapProperties members_in(const Element& owner, const MapProperties& defaults);
    [[nodiscard]] MapProperty read_property(const Element& element, std::string name,
                                            const MapProperty* declared);
    static void resolve(MapProperty& property, const Enum& type);

    std::map<std::string, Class, std::less<>> classes_;
    std::map<std::string, Enum, std::less<>> enums_;
    std::size_t depth_ = 0;
};

}  // namespace thud::files::tiled
