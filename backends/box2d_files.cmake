# Both versions of Box2D call their target box2d::box2d, so each backend links its own by path.
# This gives the library and include folders of the version that holds `header`. If the name was
# already taken by another Box2D, it warns and leaves `library_variable` empty.
function(thud_get_box2d_files backend header library_variable includes_variable)
    set(${library_variable} "" PARENT_SCOPE)
    if(TARGET box2d::box2d)
        get_target_property(imported box2d::box2d IMPORTED)
        get_target_property(includes box2d::box2d INTERFACE_INCLUDE_DIRECTORIES)
        find_path(thud_box2d_headers ${header} PATHS ${includes} NO_DEFAULT_PATH NO_CACHE)
    endif()
    if(NOT imported OR NOT thud_box2d_headers)
        string(TOUPPER ${backend} upper)
        message(WARNING
            "The target box2d::box2d already names another Box2D, so the ${backend} backend is left "
            "out. Add Thud before your own project looks for Box2D, or set THUD_WITH_${upper} to OFF.")
        return()
    endif()
    get_target_property(library box2d::box2d LOCATION)
    set(${library_variable} ${library} PARENT_SCOPE)
    set(${includes_variable} ${includes} PARENT_SCOPE)
endfunction()
