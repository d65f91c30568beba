if(TARGET thud::backend_chipmunk)
    thud_add_raw_runner(raw_chipmunk ${CHIPMUNK_LIBRARY} ${CHIPMUNK_INCLUDE_DIR} "Debug Enabled")
endif()
