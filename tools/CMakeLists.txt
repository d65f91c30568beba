thud_find_package(CLI11 2)
thud_find_package(fmt 8)
thud_find_package(nlohmann_json 3)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(cairo QUIET IMPORTED_TARGET cairo)
    pkg_check_modules(cgif QUIET IMPORTED_TARGET cgif)
    pkg_check_modules(view_sdl2 QUIET IMPORTED_TARGET sdl2>=2.0.10)
endif()

foreach(needed thud::files CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::cairo)
    if(NOT TARGET ${needed})
        message(WARNING "The thud command is left out, because ${needed} is missing. It needs "
            "libtomlplusplus-dev, libcli11-dev, libfmt-dev, nlohmann-json3-dev, libcairo2-dev and "
            "pkg-config. Pass -DTHUD_BUILD_TOOLS=OFF if you do not want it.")
        return()
    endif()
endforeach()

thud_add_executable(thud_command
    thud/command_line.cpp
    thud/compare.cpp
    thud/compare_json.cpp
    thud/compare_table.cpp
    thud/csv_report.cpp
    thud/gif/color_table.cpp
    thud/gif/film.cpp
    thud/json_report.cpp
    thud/main.cpp
    thud/map_flags.cpp
    thud/muted_stdout.cpp
    thud/output_file.cpp
    thud/picture/body_painter.cpp
    thud/picture/camera.cpp
    thud/picture/canvas.cpp
    thud/picture/joint_painter.cpp
    thud/picture/map_painter.cpp
    thud/picture/outline.cpp
    thud/picture/renderer.cpp
    thud/picture/steady_camera.cpp
    thud/run.cpp
    thud/scene_options.cpp
    thud/table_report.cpp
    thud/trace/trace.cpp
    thud/trace/tracing_picture.cpp
    thud/view/view.cpp
)
thud_build_in_units(thud_command)
set_target_properties(thud_command PROPERTIES OUTPUT_NAME thud)
target_link_libraries(thud_command PRIVATE
    thud::thud CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::cairo)
set_source_files_properties(thud/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS THUD_VERSION="${PROJECT_VERSION}")

if(TARGET PkgConfig::cgif)
    target_sources(thud_command PRIVATE thud/gif/gif_encoder.cpp)
    target_link_libraries(thud_command PRIVATE PkgConfig::cgif)
else()
    message(STATUS "Thud: cgif (libcgif-dev) was not found, so thud run --gif is left out")
    target_sources(thud_command PRIVATE thud/gif/gif_encoder_without_cgif.cpp)
endif()

if(TARGET PkgConfig::view_sdl2)
    target_sources(thud_command PRIVATE
        thud/view/file_watch.cpp
        thud/view/hand.cpp
        thud/view/overlays.cpp
        thud/view/session.cpp
        thud/view/viewer.cpp
        thud/view/window.cpp
    )
    target_link_libraries(thud_command PRIVATE PkgConfig::view_sdl2)
else()
    message(STATUS "Thud: SDL2 (libsdl2-dev) was not found, so thud view is left out")
    target_sources(thud_command PRIVATE thud/view/window_without_sdl2.cpp)
endif()
