find_package(nlohmann_json 3 REQUIRED)
target_link_libraries(test_compare PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test_compare thud_command)
