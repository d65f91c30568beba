// The names and tuning keys of the backends that Thud ships. Config files accept them even where
// they are not built, so this file is a part of the core library.

#include <array>

#include <thud/backend/backend.hpp>
#include <thud/error.hpp>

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

std::span<const std::string_view> detail::shipped_aliases() {
    static constexpr std::array<std::string_view, 1> aliases{"box2d"};
    return aliases;
}

}  // namespace thud
