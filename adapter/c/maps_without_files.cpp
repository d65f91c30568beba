// In place of maps.cpp where Thud has no file readers. No map can be added, so none exists.

#include "c/owned_world.hpp"

void thud::c::discard(ThudMap /*map*/) {}

ThudStatus thud_add_map(ThudWorld /*world*/, const char* /*path*/,
                        const ThudMapOptions* /*options*/, ThudMap* /*map*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_remove_map(ThudMap /*map*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_map_bounds(ThudMap /*map*/, ThudBounds* /*bounds*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_map_warnings(ThudMap /*map*/, const char* const** /*warnings*/, size_t* /*count*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_map_layer_bodies(ThudMap /*map*/, const char* /*layer*/,
                                 const ThudBody** /*bodies*/, size_t* /*count*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_map_objects(ThudMap /*map*/, const ThudMapObject** /*objects*/, size_t* /*count*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_map_object(ThudMap /*map*/, const char* /*name*/, ThudMapObject* /*object*/) {
    return thud::c::call(thud::c::fail_without_files);
}

ThudStatus thud_map_property(ThudMap /*map*/, const ThudMapObject* /*object*/, const char* /*name*/,
                             const char** /*text*/) {
    return thud::c::call(thud::c::fail_without_files);
}
