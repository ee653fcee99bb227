# A project that embeds unshade, and checks that it gets the library and nothing else.
cmake_minimum_required(VERSION 3.21)
project(embedder LANGUAGES C)

include(FetchContent)
FetchContent_Declare(unshade SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../..")
FetchContent_MakeAvailable(unshade)

get_directory_property(options COMPILE_OPTIONS)
if(CMAKE_BUILD_TYPE OR CMAKE_C_STANDARD OR options)
  message(FATAL_ERROR "unshade changed the settings of the project that embeds it")
endif()
if(TARGET unshade_cli OR TARGET unshade_shared OR TARGET unshade_test_support)
  message(FATAL_ERROR "unshade added more than its static library")
endif()

add_executable(reflect ../../../examples/reflect.c)
target_link_libraries(reflect PRIVATE unshade::unshade)
