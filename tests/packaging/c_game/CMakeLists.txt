# A user's project that has no C++. It builds Thud from FROM if that is given.
cmake_minimum_required(VERSION 3.22)
project(c_game LANGUAGES C)

if(FROM)
    add_subdirectory(${FROM} thud)
else()
    find_package(thud 1.0 REQUIRED)
endif()

add_executable(stacking stacking.c)
set_target_properties(stacking PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(stacking PRIVATE thud::c)
