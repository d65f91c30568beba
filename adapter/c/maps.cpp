// Maps of Tiled and LDtk.

#include <thud/tiled_map.hpp>

#include "c/owned_world.hpp"

namespace thud::c {
namespace {

struct OwnedMap {
    OwnedWorld& owner;
    TiledMap map;
};

constinit HandleTable<OwnedMap> maps{"the map"};

std::vector<std::string> names_from_c(const char* const* names, std::size_t count,
                                      const char* what) {
    std::vector<std::string> all;
    for (const char* name : array(names, count, what))
        all.emplace_back(required(name, "a name in the options"));
    return all;
}

auto settings_from_c(const ThudMapSetting* settings, std::size_t count, const char* what) {
    decltype(MapOptions::layers) all;
    for (const ThudMapSetting& setting : array(settings, count, what)) {
        set_by_name(all[required(setting.target, "a setting's target")],
                    required(setting.property, "a setting's property"),
                    required(setting.value, "a setting's value"));
    }
    return all;
}

MapOptions map_options(const ThudMapOptions* given) {
    if (given == nullptr) return {};
    const ThudMapOptions& c = definition(given, "the options", "thud_default_map_options");
    MapOptions options;
    options.solid_layers = names_from_c(c.solid_layers, c.solid_layer_count, "solid_layers");
    options.layers = settings_from_c(c.layers, c.layer_count, "layers");
    options.classes = settings_from_c(c.classes, c.class_count, "classes");
    options.snap = c.snap;
    if (c.project != nullptr) options.project = c.project;
    if (c.property_prefix != nullptr) options.property_prefix = c.property_prefix;
    options.levels = names_from_c(c.levels, c.level_count, "levels");
    return options;
}

ThudMapObject object_to_c(const OwnedMap& from, const MapObject& object) {
    OwnedWorld& owner = from.owner;
    return {static_cast<std::size_t>(&object - from.map.objects().data()),
            object.id,
            owner.lend(object.name),
            owner.lend(object.class_name),
            owner.lend(from.map.layers()[object.layer].name),
            to_c(object.position),
            to_c(object.angle),
            to_c(object.size),
            to_c(object.body),
            {}};
}

}  // namespace

void discard(ThudMap map) {
    maps.remove(map);
}

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudStatus thud_add_map(ThudWorld world, const char* path, const ThudMapOptions* options,
                        ThudMap* map) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        TiledMap added = add_map(owned.world, required(path, "the path"), map_options(options));
        if (map == nullptr) return;
        *map = maps.add<ThudMap>(std::make_unique<OwnedMap>(OwnedMap{owned, std::move(added)}));
        owned.maps.push_back(*map);
    });
}

ThudStatus thud_remove_map(ThudMap map) {
    return call([&] {
        const std::unique_ptr<OwnedMap> gone = maps.remove(map);
        std::erase_if(gone->owner.maps, [&](ThudMap other) { return other.index == map.index; });
        gone->map.remove_from(gone->owner.world);
    });
}

ThudStatus thud_map_bounds(ThudMap map, ThudBounds* bounds) {
    return call([&] { out(bounds) = to_c(maps.at(map).map.bounds()); });
}

ThudStatus thud_map_warnings(ThudMap map, const char* const** warnings, size_t* count) {
    return call([&] {
        const OwnedMap& found = maps.at(map);
        const auto lend = [&](const std::string& text) { return found.owner.lend(text); };
        found.owner.lend("thud_map_warnings", found.map.warnings(), lend, warnings, count);
    });
}

ThudStatus thud_map_layer_bodies(ThudMap map, const char* layer, const ThudBody** bodies,
                                 size_t* count) {
    return call([&] {
        const OwnedMap& found = maps.at(map);
        const MapLayer& named = found.map.layer(required(layer, "the layer"));
        found.owner.lend("thud_map_layer_bodies", named.bodies, bodies, count);
    });
}

ThudStatus thud_map_objects(ThudMap map, const ThudMapObject** objects, size_t* count) {
    return call([&] {
        const OwnedMap& found = maps.at(map);
        const auto convert = [&](const MapObject& object) { return object_to_c(found, object); };
        found.owner.lend("thud_map_objects", found.map.objects(), convert, objects, count);
    });
}

ThudStatus thud_map_object(ThudMap map, const char* name, ThudMapObject* object) {
    return call([&] {
        const OwnedMap& found = maps.at(map);
        out(object) = object_to_c(found, found.map.object(required(name, "the name")));
    });
}

ThudStatus thud_map_property(ThudMap map, const ThudMapObject* object, const char* name,
                             const char** text) {
    return call([&] {
        const OwnedMap& found = maps.at(map);
        const std::span<const MapObject> all = found.map.objects();
        if (object != nullptr && object->index >= all.size())
            throw Error("the map has no object of index " + std::to_string(object->index));
        const MapProperties& properties =
            object != nullptr ? all[object->index].properties : found.map.properties();
        const MapProperty* property = properties.find(required(name, "the name"));
        out(text) = property != nullptr ? found.owner.lend(property->text) : nullptr;
    });
}
