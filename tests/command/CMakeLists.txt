find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
target_link_libraries(test_command PRIVATE nlohmann_json::nlohmann_json PkgConfig::cairo)
