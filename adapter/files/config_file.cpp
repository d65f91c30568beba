#include <thud/config_file.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <utility>

#include "world_table.hpp"

namespace thud {
namespace files {
namespace {

struct Setting {
    std::string_view name;
    void (*read)(const Value&, Config&);
};

constexpr auto settings = std::to_array<Setting>({
    {"backend", [](const Value& v, Config& c) { c.backend = folded(v.text()); }},
    {"gravity", [](const Value& v, Config& c) { c.gravity = v.vec2(); }},
    {"y_axis",
     [](const Value& v, Config& c) {
         c.y_axis = v.choice(Names{"down", "up"}) == 0 ? YAxis::down : YAxis::up;
     }},
    {"steps_per_second", [](const Value& v, Config& c) { c.steps_per_second = v.number(); }},
    {"pixels_per_meter", [](const Value& v, Config& c) { c.pixels_per_meter = v.real(); }},
    {"sleep", [](const Value& v, Config& c) { c.sleep = v.flag(); }},
    {"measure_contacts", [](const Value& v, Config& c) { c.measure_contacts = v.flag(); }},
    {"hit_speed", [](const Value& v, Config& c) { c.hit_speed = v.real(); }},
    {"bounce_speed", [](const Value& v, Config& c) { c.bounce_speed = v.real(); }},
    {"threads",
     [](const Value& v, Config& c) {
         c.threads = static_cast<int>(v.whole(1, std::numeric_limits<int>::max()));
     }},
});

template <class Rows>
const typename Rows::value_type* row_named(const Rows& rows, std::string_view name) {
    const auto row =
        std::find_if(rows.begin(), rows.end(), [&](const auto& each) { return each.name == name; });
    return row == rows.end() ? nullptr : &*row;
}

void check_top_level(const Value& root) {
    for (const Value& entry : root.entries()) {
        if (row_named(settings, entry.key()) != nullptr) {
            entry.fail("the key '" + entry.key() + "' belongs under a [world] line");
        }
    }
    root.allow_only(Names{"world", "body", "action", "joint", "map"}, "the file");
}

void check_backend(const Value& name, const std::vector<BackendSchema>& schemas) {
    Names known = names_of(schemas);
    for (const std::string_view alias : detail::shipped_aliases()) known.emplace_back(alias);
    static_cast<void>(name.choice(known));
}

void read_tuning(const Value& table, const BackendSchema& schema, Config& config) {
    table.allow_only(names_of(schema.tuning_keys), "[world." + schema.name + "]");
    for (const Value& entry : table.entries()) {
        const Tuning alone{{entry.key(), entry.number()}};
        entry.blame([&] { return complete_tuning(schema, alone); });
        config.tuning[schema.name][entry.key()] = entry.number();
    }
}

void read_table(const Value& table, const std::vector<BackendSchema>& schemas,
                LayeredConfig& layers) {
    Names known = names_of(settings);
    for (const BackendSchema& schema : schemas) known.push_back(schema.name);
    for (const Value& entry : table.entries()) {
        if (row_named(schemas, folded(entry.key())) != nullptr) known.push_back(entry.key());
    }
    table.allow_only(known, "[world]");

    for (const Value& entry : table.entries()) {
        if (const Setting* setting = row_named(settings, entry.key())) {
            if (entry.key() == "backend") check_backend(entry, schemas);
            setting->read(entry, layers.config);
            entry.blame([&] { validate(layers.config); });
            layers.origins[entry.key()] = entry.origin();
        } else if (const BackendSchema* schema = row_named(schemas, folded(entry.key()))) {
            read_tuning(entry, *schema, layers.config);
        }
    }
}

/// The name is left for `make_world` to check, because the caller may yet replace it.
void read_environment(LayeredConfig& layers) {
    const char* const variable = "THUD_BACKEND";
    const char* const value = std::getenv(variable);
    if (value == nullptr || folded(value).empty()) return;
    layers.config.backend = folded(value);
    layers.origins["backend"] = variable;
}

}  // namespace

LayeredConfig read_world(const Value& root, LayeredConfig base,
                         std::span<const BackendSchema> own_backends) {
    check_top_level(root);
    if (const std::optional<Value> table = root.find("world")) {
        std::vector<BackendSchema> schemas(own_backends.begin(), own_backends.end());
        for (BackendSchema& schema : schemas) schema.name = folded(schema.name);
        for (const BackendSchema& schema : shipped_schemas()) {
            if (row_named(schemas, schema.name) == nullptr) schemas.push_back(schema);
        }
        read_table(*table, schemas, base);
    }
    read_environment(base);
    return base;
}

}  // namespace files

LayeredConfig layer_config(LayeredConfig base, const std::filesystem::path& path,
                           std::span<const BackendSchema> own_backends) {
    const files::Document document = files::read_document(path);
    return files::read_world(files::Value(document), std::move(base), own_backends);
}

Config load_config(const std::filesystem::path& path, std::span<const BackendSchema> own_backends) {
    return layer_config({}, path, own_backends).config;
}

}  // namespace thud
