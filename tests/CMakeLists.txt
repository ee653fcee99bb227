# Each folder below unit, program, robustness and packaging lists its own tests, one line each, and is picked up by having a CMakeLists.txt.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

if(MINGW)
  # cmocka declares Microsoft's old printf, which has no %zu, but calls MinGW's.
  add_compile_options(-Wno-format)
endif()

set(fixtures "${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# What the tests share with the fuzzers and the growth benchmark.
find_package(Threads REQUIRED)
add_library(unshade_verbs STATIC
  support/fast_paths.c support/files.c support/threads.c support/verbs.c support/verbs_in_depth.c
  support/verbs_archive.c support/verbs_code.c support/verbs_present.c)
target_include_directories(unshade_verbs PUBLIC . ../src)
target_compile_definitions(unshade_verbs PRIVATE "FIXTURES=\"${fixtures}\"")
target_link_libraries(unshade_verbs PUBLIC unshade::static Threads::Threads)

add_library(unshade_test_support STATIC support/allocator.c support/expect.c support/fixture.c support/reflect.c)
target_link_libraries(unshade_test_support PUBLIC unshade_verbs PkgConfig::cmocka)

include(packaging/amalgamation/Twins.cmake)

# In tests/unit/spirv, walk.c gives the name spirv.walk. In tests/program/cli, test_as.py gives cli.as.
function(unshade_test_name file result)
  get_filename_component(room "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  get_filename_component(topic "${file}" NAME_WE)
  string(REGEX REPLACE "^test_" "" topic "${topic}")
  set(${result} "${room}.${topic}" PARENT_SCOPE)
endfunction()

# unshade_unit_test(walk.c [more.c...]): a cmocka program, built by the target test_spirv_walk.
function(unshade_unit_test main)
  unshade_test_name("${main}" name)
  string(REPLACE "." "_" target "test_${name}")
  add_executable(${target} ${main} ${ARGN})
  target_link_libraries(${target} PRIVATE unshade_test_support)
  add_test(NAME ${name} COMMAND ${target})
  unshade_amalgamated_unit_test(${name} ${target})
endfunction()

# With a configuration, only `ctest -C` with its name runs the test.
function(unshade_add_python_test name script configuration)
  # Given the interpreter's target, CMake would run it under a cross build's emulator, and Wine loses its status.
  add_test(NAME ${name} CONFIGURATIONS ${configuration} COMMAND "${Python3_EXECUTABLE}" -B -m unittest "${script}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests" "UNSHADE_FIXTURES=${fixtures}" ${ARGN})
endfunction()

# unshade_python_test(test_dis.py [NAME=value...]): a unittest file, which can import tests/support.
function(unshade_python_test script)
  unshade_test_name("${script}" name)
  unshade_add_python_test(${name} "${script}" "" ${ARGN})
endfunction()

# unshade_program_test(test_dis.py): the same, for a file that runs the program named by $UNSHADE.
# These assume POSIX. test_windows.py is for Windows.
function(unshade_program_test script)
  if(TARGET unshade_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    unshade_python_test("${script}" "UNSHADE=$<TARGET_FILE:unshade_cli>" ${ARGN})
    unshade_amalgamated_program_test("${script}" ${ARGN})
  endif()
endfunction()

file(GLOB rooms CONFIGURE_DEPENDS */*/CMakeLists.txt)
foreach(room IN LISTS rooms)
  get_filename_component(room "${room}" DIRECTORY)
  add_subdirectory("${room}")
endforeach()
