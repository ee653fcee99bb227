# find_package(unshade) gives unshade::static, unshade::shared where it was built, and unshade::unshade,
# which is the static library unless the project that asks sets BUILD_SHARED_LIBS.
include("${CMAKE_CURRENT_LIST_DIR}/unshade-targets.cmake")

if(NOT TARGET unshade::unshade)
  add_library(unshade::unshade INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET unshade::shared)
    set_target_properties(unshade::unshade PROPERTIES INTERFACE_LINK_LIBRARIES unshade::shared)
  else()
    set_target_properties(unshade::unshade PROPERTIES INTERFACE_LINK_LIBRARIES unshade::static)
  endif()
endif()
