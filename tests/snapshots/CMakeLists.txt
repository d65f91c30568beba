find_package(ZLIB REQUIRED)
target_link_libraries(test_snapshots PRIVATE ZLIB::ZLIB)
set_source_files_properties(replay_test.cpp TARGET_DIRECTORY test_snapshots PROPERTIES
    COMPILE_DEFINITIONS THUD_THIS_TEST="$<TARGET_FILE:test_snapshots>")
