# Sets box2d3_usable, and says why if it is false. Both versions of Box2D call their package box2d,
# so this one is looked up under another name.
set(box2d3_usable FALSE)
find_package(box2d3 3.1.1...<3.2 CONFIG QUIET NAMES box2d)

# A package's own version file may ignore the upper end of the range.
if(box2d3_FOUND AND box2d3_VERSION VERSION_GREATER_EQUAL 3.1.1 AND box2d3_VERSION VERSION_LESS 3.2)
    set(box2d3_usable TRUE)
    return()
endif()

foreach(version config IN ZIP_LISTS box2d3_CONSIDERED_VERSIONS box2d3_CONSIDERED_CONFIGS)
    if(version VERSION_GREATER_EQUAL 3)
        # So that the next run searches again.
        unset(box2d3_DIR CACHE)
        message(WARNING
            "Box2D ${version} is not supported, so the box2d3 backend is left out. It needs 3.1.1: "
            "the versions before and after have other APIs. Put the folder of a 3.1.1 install "
            "first in CMAKE_PREFIX_PATH, or set THUD_WITH_BOX2D3 to OFF. Found: ${config}")
        return()
    endif()
endforeach()
message(STATUS "Box2D 3.1.1 was not found, so the box2d3 backend is left out; "
               "docs/backends.md says how to get it")
