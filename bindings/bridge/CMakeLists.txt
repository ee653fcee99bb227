include(../../web/Embed.cmake)
unshade_embed_report("${CMAKE_CURRENT_BINARY_DIR}/report_page.c")

# Adds what the program shares with the bindings. It is added as sources, so that it can link with the amalgamation too.
function(unshade_add_common target)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/common/*.c")
  target_sources(${target} PRIVATE ${sources} "${unshade_BINARY_DIR}/bindings/bridge/report_page.c")
  target_include_directories(${target} PUBLIC "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(unshade_bridge STATIC ${sources})
unshade_add_common(unshade_bridge)
target_link_libraries(unshade_bridge PUBLIC unshade::static)
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set_target_properties(unshade_bridge PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
