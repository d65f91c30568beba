#include <algorithm>
#include <cmath>

#include <thud/backend/backend.hpp>
#include <thud/detail/names.hpp>
#include <thud/error.hpp>

#include "support/checks.hpp"

namespace thud {

std::span<const BackendSchema> shipped_schemas() {
    constexpr int flight = SimulationSettings::flight_substeps;
    static const std::vector<BackendSchema> schemas{
        {"native", {{"substeps", 12, 1, 256}}},
        {"box2d2",
         {{"substeps", flight, 1, 256},
          {"velocity_iterations", 8, 1, 1000},
          {"position_iterations", 3, 1, 1000}}},
        {"box2d3", {{"substeps", 8, 1, 256}}},
        {"chipmunk", {{"substeps", flight, 1, 256}, {"iterations", 15, 1, 1000}}},
    };
    return schemas;
}

const BackendSchema& shipped_schema(std::string_view name) {
    for (const BackendSchema& schema : shipped_schemas()) {
        if (schema.name == name) return schema;
    }
    throw Error("Thud ships no backend named '" + std::string(name) + "'");
}

Tuning complete_tuning(const BackendSchema& schema, const Tuning& given) {
    Tuning complete;
    std::vector<std::string> known;
    for (const TuningKey& key : schema.tuning_keys) {
        const auto entry = given.find(key.name);
        const double value = entry == given.end() ? key.default_value : entry->second;
        const std::string field = schema.name + "." + key.name;
        detail::check_range(field, value, key.min, key.max);
        if (key.whole && value != std::floor(value)) detail::refuse(field, "a whole number", value);
        complete[key.name] = value;
        known.push_back(key.name);
    }
    for (const auto& [name, value] : given) {
        if (complete.contains(name)) continue;
        throw Error("unknown key '" + name + "' for the backend " + schema.name + "; " +
                    (known.empty() ? "it has no tuning" : detail::suggestion(name, known)));
    }
    return complete;
}

}  // namespace thud
