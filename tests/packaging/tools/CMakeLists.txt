# abi_breaks.py needs libabigail, so it is a step of .ci/run instead.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  unshade_python_test(test_amalgamate.py "CC=${CMAKE_C_COMPILER}")
  unshade_python_test(test_check_includes.py)
endif()
