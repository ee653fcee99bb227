# from_source.py builds the library several times, so it is a step of .ci/run instead.
# A sanitized library cannot be linked into the plain programs that this builds.
if(UNSHADE_INSTALL AND UNSHADE_SHARED AND TARGET unshade_cli AND UNIX AND NOT UNSHADE_SANITIZE)
  unshade_python_test(test_install.py
    "UNSHADE_BUILD=${PROJECT_BINARY_DIR}"
    "CMAKE=${CMAKE_COMMAND}"
    "CC=${CMAKE_C_COMPILER}"
    "PKG_CONFIG=${PKG_CONFIG_EXECUTABLE}")
endif()
