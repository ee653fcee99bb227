unshade_unit_test(arena.c)
unshade_unit_test(context.c)
unshade_unit_test(decimal.c)
unshade_unit_test(number.c)
unshade_unit_test(table.c)
unshade_unit_test(text.c)
unshade_unit_test(bytes.c)

# The same tests of the code that compilers without GNU's builtins get.
add_executable(test_base_plain_bytes bytes.c)
target_compile_definitions(test_base_plain_bytes PRIVATE USH_PLAIN_C)
target_link_libraries(test_base_plain_bytes PRIVATE unshade_test_support)
add_test(NAME base.plain_bytes COMMAND test_base_plain_bytes)

if(UNSHADE_SHARED)
  add_executable(test_base_shared_library shared_library.c ../../support/files.c)
  target_include_directories(test_base_shared_library PRIVATE ../..)
  target_compile_definitions(test_base_shared_library PRIVATE "FIXTURES=\"${fixtures}\"")
  target_link_libraries(test_base_shared_library PRIVATE unshade::shared PkgConfig::cmocka)
  # Windows looks for a DLL in the working folder.
  add_test(NAME base.shared_library COMMAND test_base_shared_library
    WORKING_DIRECTORY "$<TARGET_FILE_DIR:unshade_shared>")
endif()
