# A project that embeds unshade, and checks that it gets the library and nothing else.
cmake_minimum_required(VERSION 3.21)
project(embedder LANGUAGES C)

include(FetchContent)
FetchContent_Declare(unshade GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
FetchContent_MakeAvailable(unshade)

get_directory_property(options COMPILE_OPTIONS)
if(CMAKE_BUILD_TYPE OR CMAKE_C_STANDARD OR options)
  message(FATAL_ERROR "unshade changed the settings of the project that embeds it")
endif()
if(TARGET unshade_cli OR TARGET unshade_test_support OR (TARGET unshade_shared AND NOT BUILD_SHARED_LIBS))
  message(FATAL_ERROR "unshade added more than the library")
endif()

add_executable(reflect "${unshade_SOURCE_DIR}/examples/reflect.c")
target_link_libraries(reflect PRIVATE unshade::unshade)
