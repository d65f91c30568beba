# Who may include whom. A layer may use only layers that stand above it here, and only the libraries
# that it names. A file belongs to the layer with the longest folder that holds it.

layer(geometry_api FOLDERS native/include)
layer(geometry FOLDERS native/geometry USES geometry_api LIBRARIES hwy/)
layer(engine FOLDERS native/engine USES geometry_api geometry LIBRARIES hwy/)

layer(core_api FOLDERS adapter/include USES geometry_api)
set(core geometry_api core_api)
layer(support FOLDERS adapter/support USES ${core})
layer(shapes FOLDERS adapter/shapes USES ${core} support)
layer(masks FOLDERS adapter/masks USES ${core} support shapes)
layer(tiles FOLDERS adapter/tiles USES ${core} support shapes)
set(below ${core} support shapes masks tiles)
layer(model FOLDERS adapter/model USES ${below})
layer(codec FOLDERS adapter/codec USES ${below} model)
layer(collision FOLDERS adapter/collision USES ${below} model)
layer(dynamics FOLDERS adapter/dynamics USES ${below} model collision)
list(APPEND below model collision dynamics)
layer(ccd FOLDERS adapter/ccd USES ${below})
layer(drag FOLDERS adapter/drag USES ${below})
layer(mover FOLDERS adapter/mover USES ${below})
layer(world FOLDERS adapter/world USES ${below} codec ccd drag mover)
layer(replay FOLDERS adapter/replay USES ${core} support model codec world)
layer(debug FOLDERS adapter/debug USES ${core} support shapes world)
layer(sync FOLDERS adapter/sync USES ${core} support shapes tiles world)
layer(files FOLDERS adapter/files USES ${core} support shapes masks model codec world replay
    LIBRARIES toml++/ nlohmann/ png.h pugixml.hpp zlib.h zstd unistd.h fcntl.h io.h sys/)
layer(compare FOLDERS adapter/compare USES ${core} support shapes)

layer(schemas FOLDERS backends/shipped_schemas.cpp USES ${core})
layer(backend_common FOLDERS backends/common USES ${core})
layer(native FOLDERS backends/native USES ${core} backend_common engine)
layer(box2d2 FOLDERS backends/box2d2 USES ${core} backend_common LIBRARIES box2d/)
layer(box2d3 FOLDERS backends/box2d3 USES ${core} backend_common LIBRARIES box2d/)
layer(chipmunk FOLDERS backends/chipmunk USES ${core} backend_common LIBRARIES chipmunk/)
layer(backends_api FOLDERS backends/include USES ${core})
set(api ${core} backends_api)
layer(registry FOLDERS backends/registry.cpp USES ${api} native box2d2 box2d3 chipmunk)

layer(bindings FOLDERS adapter/bindings USES ${api} LIBRARIES SDL SFML/ Q raylib.h entt/)
layer(samples FOLDERS samples USES ${api} bindings LIBRARIES SDL SFML/ Q raylib.h emscripten/)
layer(command FOLDERS tools USES ${api}
    LIBRARIES CLI/ fmt/ nlohmann/ cairo.h cgif.h SDL unistd.h fcntl.h sys/)
