# Each room lists its own files.
function(unshade_sources)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_property(GLOBAL APPEND PROPERTY UNSHADE_SOURCES ${ARGN})
endfunction()

foreach(room base reflect llvm container spirv dxil shader)
  add_subdirectory(${room})
endforeach()
get_property(sources GLOBAL PROPERTY UNSHADE_SOURCES)

add_library(unshade_static STATIC ${sources})
target_include_directories(unshade_static PUBLIC ../include PRIVATE .)
