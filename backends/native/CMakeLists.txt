thud_add_library(backend_native INTERNAL backend.cpp)
target_compile_definitions(thud_backend_native PRIVATE THUD_VERSION="${PROJECT_VERSION}")
target_link_libraries(thud_backend_native PUBLIC thud::core PRIVATE thud_native_engine)
target_include_directories(thud_backend_native PRIVATE ${PROJECT_SOURCE_DIR})
