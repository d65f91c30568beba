# To compare with Box2D 3, add the folder it is installed in to CMAKE_PREFIX_PATH. A program can link
# only one version, so a later one than 3.1.1 needs a build without the box2d3 backend.
if(box2d3_DIR)
    set(raw_box2d3_DIR ${box2d3_DIR})
endif()
find_package(raw_box2d3 3.1.1...<4 CONFIG QUIET NAMES box2d)
if(NOT raw_box2d3_FOUND)
    message(STATUS "Box2D 3 was not found, so the benchmark leaves it out")
    return()
endif()

get_target_property(library box2d::box2d LOCATION)
get_target_property(includes box2d::box2d INTERFACE_INCLUDE_DIRECTORIES)
thud_add_raw_runner(raw_box2d3 ${library} "${includes}" "b2InternalAssert")
target_sources(thud_benchmark_raw_box2d3 PRIVATE game.cpp)

# Its vector width is fixed when it is built, and nothing in its API tells which it is.
set(version ${raw_box2d3_VERSION})
execute_process(COMMAND ${CMAKE_OBJDUMP} --disassemble ${library} OUTPUT_VARIABLE code ERROR_QUIET)
if(code MATCHES "%ymm")
    string(APPEND version " (AVX2)")
elseif(code MATCHES "%xmm")
    string(APPEND version " (SSE2)")
endif()
target_compile_definitions(thud_benchmark_raw_box2d3 PRIVATE THUD_ENGINE_VERSION="${version}"
    THUD_BOX2D_3_2=$<VERSION_GREATER_EQUAL:${raw_box2d3_VERSION},3.2>)
