# To compare with Box2D 3.1.1, add the folder it is installed in to CMAKE_PREFIX_PATH.
find_package(box2d3 3.1.1...<3.2 CONFIG QUIET NAMES box2d)
if(NOT box2d3_FOUND)
    message(STATUS "Box2D 3.1.1 was not found, so the benchmark leaves it out")
    return()
endif()

get_target_property(library box2d::box2d LOCATION)
get_target_property(includes box2d::box2d INTERFACE_INCLUDE_DIRECTORIES)
thud_add_raw_runner(raw_box2d3 ${library} "${includes}" "b2InternalAssertFcn")

# Its vector width is fixed when it is built, and nothing in its API tells which it is.
set(version ${box2d3_VERSION})
execute_process(COMMAND ${CMAKE_OBJDUMP} --disassemble ${library} OUTPUT_VARIABLE code ERROR_QUIET)
if(code MATCHES "%ymm")
    string(APPEND version " (AVX2)")
elseif(code MATCHES "%xmm")
    string(APPEND version " (SSE2)")
endif()
target_compile_definitions(thud_benchmark_raw_box2d3 PRIVATE THUD_ENGINE_VERSION="${version}")
