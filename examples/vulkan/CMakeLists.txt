set(shader "${CMAKE_CURRENT_BINARY_DIR}/polynomial.spv")
add_custom_command(OUTPUT "${shader}"
  COMMAND Vulkan::glslangValidator --quiet -V --target-env vulkan1.1
          "${CMAKE_CURRENT_SOURCE_DIR}/polynomial.comp" -o "${shader}"
  DEPENDS polynomial.comp
  VERBATIM)

# Constant 3 is the workgroup's width, and 7 the number of terms.
set(header "${CMAKE_CURRENT_BINARY_DIR}/polynomial.h")
add_custom_command(OUTPUT "${header}"
  COMMAND unshade::program header "${shader}" --specialize 3=4 --specialize 7=4 -o "${header}"
  DEPENDS "${shader}" unshade::program
  VERBATIM)

add_executable(compute compute.c device.c pipeline.c "${header}")
target_include_directories(compute PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(compute PRIVATE unshade::unshade Vulkan::Vulkan)
