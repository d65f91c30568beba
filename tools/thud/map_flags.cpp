#include "map_flags.hpp"

#include <utility>

#include <thud/error.hpp>

namespace thud::command {
namespace {

using SettingsByName = decltype(MapOptions::layers);

/// A flag that may be repeated. `edit` gets each of the items between its commas.
Option list_flag(const std::string& flag, std::string placeholder, std::string help,
                 MapEdits& edits,
                 const std::function<void(MapOptions&, const std::string&)>& edit) {
    const auto store = [flag, edit, &edits](const std::string& text) {
        for (const std::string& item : parse_list(flag, text)) {
            try {
                MapOptions trial;
                edit(trial, item);
            } catch (const Error& error) {
                throw Error(flag + ": " + error.what());
            }
            edits.emplace_back([edit, item](MapOptions& options) { edit(options, item); });
        }
    };
    return {flag, std::move(placeholder), std::move(help), store, "", true};
}

/// From NAME.KEY=VALUE. Only the name may have dots and equals signs of its own.
void assign_setting(SettingsByName& all, const std::string& item) {
    const std::size_t equals = item.rfind('=');
    const std::size_t dot = item.rfind('.', equals);
    if (equals == std::string::npos || dot == std::string::npos) {
        throw Error("expected NAME.KEY=VALUE, such as Ice.friction=0.1, not '" + item + "'");
    }
    set_by_name(all[item.substr(0, dot)], item.substr(dot + 1, equals - dot - 1),
                item.substr(equals + 1));
}

template <class Field>
auto store_field(MapEdits& edits, Field MapOptions::*field) {
    return [&edits, field](const auto& value) {
        edits.emplace_back([field, value](MapOptions& options) { options.*field = value; });
    };
}

}  // namespace

std::vector<Option> with_map_flags(MapEdits& edits, std::vector<Option> options) {
    Option levels = list_flag(
        "--levels", "A,B", "The levels of an LDtk project or a Tiled world to load", edits,
        [](MapOptions& map, const std::string& name) { map.levels.push_back(name); });
    // They replace those that a scene names.
    levels.store = [&edits, add = levels.store](const std::string& text) {
        edits.insert(edits.begin(), [](MapOptions& map) { map.levels.clear(); });
        add(text);
    };
    options.insert(
        options.end(),
        {list_flag(
             "--solid-layers", "A,B", "A map's layers whose tiles are solid", edits,
             [](MapOptions& map, const std::string& name) { map.solid_layers.push_back(name); }),
         levels,
         list_flag(
             "--layers", "NAME.KEY=VALUE", "Set up the bodies of a map's layer", edits,
             [](MapOptions& map, const std::string& item) { assign_setting(map.layers, item); }),
         list_flag(
             "--classes", "NAME.KEY=VALUE", "Set up the bodies of a class, a tag or an entity",
             edits,
             [](MapOptions& map, const std::string& item) { assign_setting(map.classes, item); }),
         {"--snap", "PX", "Move corners this near a tile's edge onto it",
          [store = store_field(edits, &MapOptions::snap)](const std::string& text) {
              store(static_cast<float>(parse_number("--snap", text)));
          }},
         {"--project", "FILE", "The .tiled-project that defines classes and enums",
          store_field(edits, &MapOptions::project)},
         {"--property-prefix", "TEXT", "Only properties that start so set up bodies",
          store_field(edits, &MapOptions::property_prefix)}});
    return options;
}

}  // namespace thud::command
