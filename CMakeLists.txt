cmake_minimum_required(VERSION 3.21)

include("${CMAKE_CURRENT_LIST_DIR}/cmake/Version.cmake")
project(unshade
  VERSION ${UNSHADE_VERSION}
  DESCRIPTION "Read, list and reflect SPIR-V, DXIL, DXBC and Direct3D 9 shaders"
  LANGUAGES C)

# Inside another project, the default is the static library alone, which needs only libc.
if(PROJECT_IS_TOP_LEVEL OR BUILD_SHARED_LIBS)
  set(shared_by_default ON)
else()
  set(shared_by_default OFF)
endif()
option(UNSHADE_SHARED "Build the shared library beside the static one" ${shared_by_default})
option(UNSHADE_PROGRAM "Build the unshade program (needs zlib and libzstd)" ${PROJECT_IS_TOP_LEVEL})
set(UNSHADE_FORMATS "" CACHE STRING "The formats to build, such as spirv or dxil+dxbc (default: all)")
option(UNSHADE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(UNSHADE_TESTS "Build the tests (need cmocka and Python 3)" OFF)
option(UNSHADE_BENCH "Build the benchmark" OFF)
option(UNSHADE_WERROR "Treat warnings as errors" OFF)
option(UNSHADE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(UNSHADE_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)

add_subdirectory(src)
if(UNSHADE_PROGRAM)
  add_subdirectory(cli)
  set_target_properties(unshade_cli PROPERTIES
    OUTPUT_NAME unshade
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
if(UNSHADE_INSTALL)
  include(cmake/Install.cmake)
endif()
if(UNSHADE_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL OR UNSHADE_TESTS)
  include(cmake/Amalgamation.cmake)
endif()
if(UNSHADE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
if(UNSHADE_BENCH)
  add_subdirectory(bench)
endif()
