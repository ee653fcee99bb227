# A project of its own, which uses an installed unshade:
#
#   cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build build/examples
#
# Without CMake: cc examples/reflect.c $(pkg-config --cflags --libs unshade)
cmake_minimum_required(VERSION 3.21)
project(unshade_examples LANGUAGES C)

find_package(unshade 0.2 REQUIRED)

foreach(example list reflect walk_dxil walk_spirv)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE unshade::unshade)
endforeach()

find_package(Vulkan QUIET)
if(TARGET Vulkan::Vulkan AND TARGET Vulkan::glslangValidator AND TARGET unshade::program)
  add_subdirectory(vulkan)
endif()

# Windows has Direct3D's headers. Elsewhere they come from Microsoft's DirectX-Headers.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND NOT WIN32)
  pkg_check_modules(DIRECTX QUIET DirectX-Headers)
endif()
if(WIN32 OR DIRECTX_FOUND)
  add_subdirectory(direct3d12)
endif()
