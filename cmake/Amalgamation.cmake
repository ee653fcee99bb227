# The target `amalgamation` writes unshade.c and unshade.h. Nothing else in the build needs Python.
find_package(Python3 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return()
endif()

set(amalgamation_folder "${PROJECT_BINARY_DIR}/amalgamation")
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS include/unshade/*.h src/*.[ch])
add_custom_command(OUTPUT "${amalgamation_folder}/unshade.c" "${amalgamation_folder}/unshade.h"
  COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/tools/amalgamate.py" "${amalgamation_folder}"
  DEPENDS ${inputs} LICENSE src/formats.txt tools/amalgamate.py tools/c_source.py
  VERBATIM)
add_custom_target(amalgamation DEPENDS "${amalgamation_folder}/unshade.c")
