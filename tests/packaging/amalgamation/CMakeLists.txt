if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  unshade_add_python_test(amalgamation.files test_files.py Amalgamation
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/packaging/install"
    "UNSHADE_AMALGAMATION=${amalgamation_folder}"
    "UNSHADE_AMALGAMATED=$<TARGET_FILE:unshade_amalgamated>"
    "CC=${CMAKE_C_COMPILER}")
endif()
