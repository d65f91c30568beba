# The stacking sample as a web page. tools/web.sh builds it; HIGHWAY is the folder of Highway's source.
cmake_minimum_required(VERSION 3.22)
project(thud_web LANGUAGES C CXX)

set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
add_subdirectory(${HIGHWAY} highway EXCLUDE_FROM_ALL)

set(THUD_BUILD_FILES OFF)
set(THUD_BUILD_BINDINGS OFF)
add_subdirectory(../.. thud EXCLUDE_FROM_ALL)

add_executable(stacking main.cpp)
target_link_libraries(stacking PRIVATE thud::backends embind)
# One file needs no server: a browser opens it from the disk.
target_link_options(stacking PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web)
# Any higher level runs Binaryen, and conda-forge's is too old for its Emscripten. The code is already optimised.
target_link_options(stacking PRIVATE -O1)
file(GLOB pictures ../stacking/*.png)
file(COPY index.html ${pictures} DESTINATION .)
