if(NOT TARGET thud_backend_box2d2)
    return()
endif()

find_package(box2d2 2.4.1...<3 CONFIG REQUIRED NAMES box2d)
get_target_property(library box2d::box2d LOCATION)
get_target_property(includes box2d::box2d INTERFACE_INCLUDE_DIRECTORIES)
thud_add_raw_runner(raw_box2d2 ${library} "${includes}" "__assert_(fail|rtn)|_wassert")
target_compile_definitions(thud_benchmark_raw_box2d2 PRIVATE THUD_ENGINE_VERSION="${box2d2_VERSION}")
