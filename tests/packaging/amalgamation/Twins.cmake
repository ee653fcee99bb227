# The program, and each test that calls only the public API, has a twin: the same objects, linked with the
# amalgamation. The target amalgamation_tests builds the twins, and only `ctest -C Amalgamation` runs them.
set_source_files_properties("${amalgamation_folder}/unshade.c" PROPERTIES GENERATED ON)
add_library(unshade_amalgamated STATIC EXCLUDE_FROM_ALL "${amalgamation_folder}/unshade.c")
add_dependencies(unshade_amalgamated amalgamation)
# One file compiles on one core, and a higher level takes twice as long.
target_compile_options(unshade_amalgamated PRIVATE -O1)
add_custom_target(amalgamation_tests)

add_library(unshade_twin_support STATIC EXCLUDE_FROM_ALL
  $<TARGET_OBJECTS:unshade_verbs> $<TARGET_OBJECTS:unshade_test_support>)
set_target_properties(unshade_twin_support PROPERTIES LINKER_LANGUAGE C)
add_dependencies(unshade_twin_support unshade_test_support)

function(unshade_twin target)
  add_executable(${target}_twin EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}>)
  set_target_properties(${target}_twin PROPERTIES LINKER_LANGUAGE C)
  # The original's libraries, without ours.
  target_link_libraries(${target}_twin PRIVATE ${ARGN} unshade_amalgamated Threads::Threads
    "$<FILTER:$<TARGET_PROPERTY:${target},LINK_LIBRARIES>,EXCLUDE,^unshade>")
  add_dependencies(${target}_twin ${target})
  add_dependencies(amalgamation_tests ${target}_twin)
endfunction()

if(TARGET unshade_cli)
  # What cli/ imported is not visible from here.
  find_package(ZLIB REQUIRED)
  unshade_twin(unshade_cli ZLIB::ZLIB "${ZSTD_LIBRARY}")
  if(NOT WIN32)
    find_package(Iconv REQUIRED)
    target_link_libraries(unshade_cli_twin PRIVATE Iconv::Iconv)
  endif()
  target_sources(unshade_cli_twin PRIVATE $<TARGET_OBJECTS:unshade_commands>)
  set_target_properties(unshade_cli_twin PROPERTIES
    OUTPUT_NAME unshade
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/twin")
endif()

function(unshade_amalgamated_unit_test name target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" private_calls REGEX "ushi_")
    if(private_calls)
      return()
    endif()
  endforeach()
  unshade_twin(${target} unshade_twin_support PkgConfig::cmocka)
  add_test(NAME amalgamation.${name} CONFIGURATIONS Amalgamation COMMAND ${target}_twin)
endfunction()

function(unshade_amalgamated_program_test script)
  unshade_test_name("${script}" name)
  unshade_add_python_test(amalgamation.${name} "${script}" Amalgamation
    "UNSHADE=$<TARGET_FILE:unshade_cli_twin>" ${ARGN})
endfunction()
