find_package(ZLIB REQUIRED)
target_link_libraries(test_limits PRIVATE ZLIB::ZLIB)
add_dependencies(test_limits thud_command)
target_include_directories(test_limits PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/adapter)
