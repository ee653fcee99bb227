file(GLOB shapes CONFIGURE_DEPENDS shapes*.c)
add_library(unshade_shapes STATIC ${shapes})
target_link_libraries(unshade_shapes PUBLIC unshade_verbs)

add_executable(test_hostile_growth growth.c)
target_link_libraries(test_hostile_growth PRIVATE unshade_shapes unshade_test_support)
foreach(group spirv dxil container pipeline wrapper)
  add_test(NAME hostile.${group} COMMAND test_hostile_growth ${group})
endforeach()
