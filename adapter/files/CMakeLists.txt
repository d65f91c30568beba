find_package(tomlplusplus 3 QUIET)
if(NOT tomlplusplus_FOUND)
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
    mask_table.cpp
    scene_file.cpp
    scene_player.cpp
    shape_table.cpp
    snapshot_file.cpp
    text_file.cpp
    tiles_table.cpp
    value.cpp
    whole_file.cpp
    windows_paths.cpp
)
target_link_libraries(thud_files PUBLIC thud::core PRIVATE tomlplusplus::tomlplusplus)
target_include_directories(thud_files PRIVATE ${PROJECT_SOURCE_DIR}/adapter)
target_compile_definitions(thud_files PUBLIC THUD_HAS_FILES)

find_package(ZLIB 1.2.9 QUIET)
if(ZLIB_FOUND)
    target_link_libraries(thud_files PRIVATE ZLIB::ZLIB)
    set_source_files_properties(snapshot_file.cpp PROPERTIES COMPILE_DEFINITIONS THUD_HAS_ZLIB)
else()
    message(STATUS "Thud: zlib (zlib1g-dev) was not found, so snapshots cannot be kept in files")
endif()

find_package(PNG 1.6 QUIET)
if(PNG_FOUND)
    target_sources(thud_files PRIVATE mask_file.cpp)
    target_link_libraries(thud_files PRIVATE PNG::PNG)
else()
    message(STATUS "Thud: libpng (libpng-dev) was not found, so masks cannot be read from files")
    target_sources(thud_files PRIVATE mask_file_without_png.cpp)
endif()
