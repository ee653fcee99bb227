unshade_program_test(test_check_buffers.py)
unshade_program_test(test_check_direct3d.py)
unshade_program_test(test_check_vulkan.py)
unshade_program_test(test_diff.py)
unshade_program_test(test_header.py)
unshade_program_test(test_layout.py)

# The project is C alone, so the C++ compiler is only looked for, and never enabled.
include(CheckLanguage)
check_language(CXX)
if(NOT MSVC)
  unshade_program_test(test_header_compile.py "UNSHADE_CC=${CMAKE_C_COMPILER}" "UNSHADE_CXX=${CMAKE_CXX_COMPILER}")
endif()
