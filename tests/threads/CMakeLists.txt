target_sources(test_threads PRIVATE ../soak/edits.cpp ../soak/model.cpp ../soak/soak.cpp)
