find_package(CLI11 2 QUIET)
find_package(fmt 8 QUIET)
find_package(nlohmann_json 3 QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(cairo QUIET IMPORTED_TARGET cairo)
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
    thud/json_report.cpp
    thud/main.cpp
    thud/muted_stdout.cpp
    thud/output_file.cpp
    thud/picture/body_painter.cpp
    thud/picture/camera.cpp
    thud/picture/canvas.cpp
    thud/picture/joint_painter.cpp
    thud/picture/outline.cpp
    thud/picture/renderer.cpp
    thud/run.cpp
    thud/scene_options.cpp
    thud/table_report.cpp
    thud/trace.cpp
)
set_target_properties(thud_command PROPERTIES OUTPUT_NAME thud)
target_link_libraries(thud_command PRIVATE
    thud::thud CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::cairo)
set_source_files_properties(thud/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS THUD_VERSION="${PROJECT_VERSION}")
