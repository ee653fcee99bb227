unshade_unit_test(graph.c)
unshade_unit_test(tokens.c)

find_package(ZLIB REQUIRED)
unshade_unit_test(sources.c)
target_link_libraries(test_api_sources PRIVATE ZLIB::ZLIB)

unshade_unit_test(debug_file.c ../dxil/editing.c)
unshade_unit_test(root_signatures.c ../dxil/editing.c)
