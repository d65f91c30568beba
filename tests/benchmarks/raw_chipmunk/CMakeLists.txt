if(TARGET thud_backend_chipmunk)
    thud_add_raw_runner(raw_chipmunk ${THUD_CHIPMUNK_LIBRARY} ${THUD_CHIPMUNK_INCLUDE_DIR}
        "Debug Enabled")
endif()
