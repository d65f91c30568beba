find_package(ZLIB REQUIRED)
target_include_directories(test_tiled SYSTEM PRIVATE ${THUD_ZSTD_INCLUDE_DIR})
target_link_libraries(test_tiled PRIVATE ZLIB::ZLIB ${THUD_ZSTD_LIBRARY})
