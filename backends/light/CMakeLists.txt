# thud::native, the light target. In an optimised static build it is a second copy of the core and the
# native backend, compiled to be small. It gives the same bits as the first.

# thud_add_small_copy(NAME LIBRARY...)
# The copy's archive has the same members as the libraries', so a game may link both.
function(thud_add_small_copy name)
    thud_add_library(${name} INTERNAL)
    foreach(library IN LISTS ARGN)
        get_target_property(folder ${library} SOURCE_DIR)
        get_target_property(sources ${library} SOURCES)
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
            target_sources(thud_${name} PRIVATE ${source})
            get_property(alone SOURCE ${source} TARGET_DIRECTORY ${library}
                PROPERTY SKIP_UNITY_BUILD_INCLUSION)
            # The last shares its folder, but not its library, with a file of the core.
            if(alone OR library STREQUAL "thud_native_world")
                set_property(SOURCE ${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
            endif()
        endforeach()
        foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
            set_property(TARGET thud_${name} APPEND PROPERTY ${property}
                $<TARGET_PROPERTY:${library},${property}>)
        endforeach()
    endforeach()
    target_compile_options(thud_${name} PRIVATE -Os)
    if(NOT THUD_INSTALL)
        set_target_properties(thud_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

add_library(thud_native INTERFACE)
thud_export_library(thud_native native)

string(TOLOWER "${CMAKE_BUILD_TYPE}" build_type)
get_property(has_many_types GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(build_type MATCHES "^rel" AND NOT has_many_types AND NOT BUILD_SHARED_LIBS AND NOT MSVC)
    thud_add_small_copy(light_engine thud_native_geometry thud_native_engine)
    target_compile_definitions(thud_light_engine PRIVATE THUD_FEW_VECTOR_WIDTHS)
    thud_link_highway(thud_light_engine)
    thud_link_threads(thud_light_engine)

    thud_add_small_copy(light thud_core thud_backend_native thud_native_world)
    target_link_libraries(thud_light PRIVATE thud_light_engine)
    foreach(folder native adapter backends)
        target_include_directories(thud_light PUBLIC
            $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}/include>)
    endforeach()

    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Left to itself, GCC's -Os makes a call of the sum of two vectors.
        target_compile_options(thud_light PRIVATE --param=max-inline-insns-size=12)
        # Most of a step goes here. This is -O2 without its padding, its copies of blocks and its
        # inlining of longer functions.
        target_compile_options(thud_light_engine PRIVATE -O2
            -falign-functions=1 -falign-jumps=1 -falign-labels=1 -falign-loops=1
            -freorder-blocks-algorithm=simple -fno-reorder-blocks-and-partition
            -fno-inline-functions -fno-partial-inlining --param=max-inline-insns-single=20)
    endif()
    target_link_libraries(thud_native INTERFACE thud_light)
else()
    target_link_libraries(thud_native INTERFACE thud_native_world)
endif()

# The linker leaves out each function that the game never reaches.
if(APPLE)
    target_link_options(thud_native INTERFACE LINKER:-dead_strip)
elseif(NOT MSVC)
    target_link_options(thud_native INTERFACE LINKER:--gc-sections)
endif()
