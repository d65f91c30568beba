if(NOT TARGET tomlplusplus::tomlplusplus)
    thud_find_package(tomlplusplus 3)
endif()
if(NOT TARGET tomlplusplus::tomlplusplus)
    message(STATUS "Thud: toml++ (libtomlplusplus-dev) was not found, so thud::files is left out")
    return()
endif()

thud_add_library(files
    action_table.cpp
    body_table.cpp
    color_value.cpp
    config_file.cpp
    document.cpp
    joint_table.cpp
    map_table.cpp
    mask_cache.cpp
    mask_table.cpp
    other_formats.cpp
    png_size.cpp
    part_table.cpp
    scene_file.cpp
    scene_player.cpp
    shape_table.cpp
    snapshot_file.cpp
    text_file.cpp
    tiles_table.cpp
    toml_sections.cpp
    value.cpp
    whole_file.cpp
    windows_paths.cpp
)
target_link_libraries(thud_files PUBLIC thud::core)
thud_link_package(thud_files tomlplusplus::tomlplusplus
    FIND tomlplusplus 3 MODULE tomlplusplus DEBIAN libtomlplusplus-dev)
target_include_directories(thud_files PRIVATE ${PROJECT_SOURCE_DIR}/adapter)
target_compile_definitions(thud_files PUBLIC THUD_HAS_FILES)

thud_find_package(ZLIB 1.2.9)
if(ZLIB_FOUND)
    thud_link_package(thud_files ZLIB::ZLIB FIND ZLIB 1.2.9 MODULE zlib DEBIAN zlib1g-dev)
    set_source_files_properties(snapshot_file.cpp PROPERTIES COMPILE_DEFINITIONS THUD_HAS_ZLIB)
else()
    message(STATUS "Thud: zlib (zlib1g-dev) was not found, so snapshots cannot be kept in files")
endif()

thud_find_package(PNG 1.6)
if(PNG_FOUND)
    target_sources(thud_files PRIVATE mask_file.cpp)
    thud_link_package(thud_files PNG::PNG FIND PNG 1.6 MODULE libpng DEBIAN libpng-dev)
else()
    message(STATUS "Thud: libpng (libpng-dev) was not found, so masks cannot be read from files")
    target_sources(thud_files PRIVATE mask_file_without_png.cpp)
endif()

target_sources(thud_files PRIVATE
    ldtk/definitions.cpp
    ldtk/fields.cpp
    ldtk/fitting.cpp
    ldtk/json.cpp
    ldtk/read_level.cpp
    ldtk/read_project.cpp
    tiled/art.cpp
    tiled/assembly.cpp
    tiled/bodies.cpp
    tiled/element.cpp
    tiled/figures.cpp
    tiled/grid_plan.cpp
    tiled/json_as_tmx.cpp
    tiled/map_properties.cpp
    tiled/placement.cpp
    tiled/property_types.cpp
    tiled/read_map.cpp
    tiled/read_object.cpp
    tiled/read_tileset.cpp
    tiled/read_traits.cpp
    tiled/read_world.cpp
    tiled/settings.cpp
    tiled/snap.cpp
    tiled/source_files.cpp
    tiled/tile_data.cpp
    tiled/tiled_map.cpp
    tiled/warnings.cpp
)

if(THUD_WITH_TILED)
    thud_find_package(pugixml)
    thud_find_package(nlohmann_json 3.9)
    # Not every system's zstd comes with a CMake package.
    find_path(THUD_ZSTD_INCLUDE_DIR zstd.h)
    find_library(THUD_ZSTD_LIBRARY zstd)
endif()
if(THUD_WITH_TILED AND pugixml_FOUND AND nlohmann_json_FOUND AND ZLIB_FOUND
   AND THUD_ZSTD_INCLUDE_DIR AND THUD_ZSTD_LIBRARY)
    target_sources(thud_files PRIVATE tiled/decompress.cpp tiled/parse_json.cpp tiled/parse_xml.cpp)
    target_include_directories(thud_files SYSTEM PRIVATE ${THUD_ZSTD_INCLUDE_DIR})
    thud_link_package(thud_files pugixml::pugixml FIND pugixml MODULE pugixml DEBIAN libpugixml-dev)
    # It is all headers, so an installed Thud does not need it.
    target_link_libraries(thud_files PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
    thud_link_file(thud_files ZSTD ${THUD_ZSTD_LIBRARY} DEBIAN libzstd-dev)
    target_compile_definitions(thud_files PUBLIC THUD_HAS_TILED)
else()
    message(STATUS "Thud: Tiled maps and LDtk projects cannot be read. That needs THUD_WITH_TILED, libpugixml-dev, "
        "nlohmann-json3-dev, zlib1g-dev and libzstd-dev")
    target_sources(thud_files PRIVATE tiled/formats_left_out.cpp)
endif()
