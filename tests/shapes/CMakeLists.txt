target_sources(test_shapes PRIVATE ../conformance/allocation_count.cpp)
