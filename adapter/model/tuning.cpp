#include <algorithm>
#include <cmath>

#include <thud/backend/backend.hpp>
#include <thud/detail/names.hpp>
#include <thud/error.hpp>

#include "support/checks.hpp"

namespace thud {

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
