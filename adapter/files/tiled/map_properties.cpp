#include <thud/map_properties.hpp>

#include <unordered_set>
#include <utility>

#include "element.hpp"

namespace thud {
namespace {

template <class Result>
Result checked(const std::optional<Result>& value, const MapProperty& property,
               const char* wanted) {
    if (value) return *value;
    throw Error(property.origin + ": the property '" + property.name + "' must be " + wanted +
                ", not " + files::tiled::shown(property.text));
}

}  // namespace

bool MapProperty::flag() const {
    return checked(files::tiled::to_flag(text), *this, "true or false");
}

double MapProperty::number() const {
    return checked(files::tiled::to_number(text), *this, "a number");
}

MapProperties::MapProperties(std::vector<MapProperty> own) {
    if (own.empty()) return;
    sources_.push_back(std::make_shared<const std::vector<MapProperty>>(std::move(own)));
}

MapProperties MapProperties::over(const MapProperties& base) const {
    MapProperties both = *this;
    both.sources_.insert(both.sources_.end(), base.sources_.begin(), base.sources_.end());
    return both;
}

const MapProperty* MapProperties::find(std::string_view name) const {
    for (const auto& source : sources_) {
        for (const MapProperty& property : *source) {
            if (property.name == name) return &property;
        }
    }
    return nullptr;
}

std::vector<const MapProperty*> MapProperties::all() const {
    std::vector<const MapProperty*> result;
    std::unordered_set<std::string_view> seen;
    for (const auto& source : sources_) {
        for (const MapProperty& property : *source) {
            if (seen.insert(property.name).second) result.push_back(&property);
        }
    }
    return result;
}

bool MapProperties::flag(std::string_view name, bool fallback) const {
    const MapProperty* property = find(name);
    return property != nullptr ? property->flag() : fallback;
}

double MapProperties::number(std::string_view name, double fallback) const {
    const MapProperty* property = find(name);
    return property != nullptr ? property->number() : fallback;
}

std::string MapProperties::text(std::string_view name, std::string_view fallback) const {
    const MapProperty* property = find(name);
    return property != nullptr ? property->text : std::string(fallback);
}

MapProperties MapProperties::members(std::string_view name) const {
    const MapProperty* property = find(name);
    return property != nullptr ? property->members : MapProperties{};
}

}  // namespace thud
