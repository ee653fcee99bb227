find_package(ZLIB REQUIRED)
unshade_unit_test(read.c)
target_link_libraries(test_sources_read PRIVATE ZLIB::ZLIB)
unshade_program_test(test_command.py)
