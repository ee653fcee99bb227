unshade_unit_test(write.c)

# The project is C alone, so the C++ compiler is only looked for, and never enabled.
include(CheckLanguage)
check_language(CXX)
if(NOT MSVC)
  unshade_program_test(test_compile.py "UNSHADE_CC=${CMAKE_C_COMPILER}" "UNSHADE_CXX=${CMAKE_CXX_COMPILER}")
endif()
unshade_program_test(test_command.py)
