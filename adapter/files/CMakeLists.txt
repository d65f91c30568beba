find_package(tomlplusplus 3 QUIET)
if(NOT tomlplusplus_FOUND)
    message(STATUS "Thud: toml++ (libtomlplusplus-dev) was not found, so thud::files is left out")
    return()
endif()

thud_add_library(files
    config_file.cpp
    document.cpp
    text_file.cpp
    value.cpp
)
target_link_libraries(thud_files PUBLIC thud::core PRIVATE tomlplusplus::tomlplusplus)
target_compile_definitions(thud_files PUBLIC THUD_HAS_FILES)
