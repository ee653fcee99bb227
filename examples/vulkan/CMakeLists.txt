set(shader "${CMAKE_CURRENT_BINARY_DIR}/polynomial.spv")
add_custom_command(OUTPUT "${shader}"
  COMMAND Vulkan::glslangValidator --quiet -V --target-env vulkan1.1
          "${CMAKE_CURRENT_SOURCE_DIR}/polynomial.comp" -o "${shader}"
  DEPENDS polynomial.comp
  VERBATIM)

add_executable(compute compute.c device.c pipeline.c "${shader}")
target_link_libraries(compute PRIVATE unshade::unshade Vulkan::Vulkan)
