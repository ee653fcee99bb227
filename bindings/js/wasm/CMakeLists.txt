cmake_minimum_required(VERSION 3.21)
project(unshade_wasm LANGUAGES C)

# Node 20, Chrome 91, Firefox 89 and Safari 16.4 have all of these features.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint")
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_subdirectory(../../.. unshade EXCLUDE_FROM_ALL)

add_executable(module module.c)
set_target_properties(module PROPERTIES OUTPUT_NAME unshade SUFFIX .wasm)
target_link_libraries(module PRIVATE unshade_bridge)

set(exports begin put put_handle run result result_size take_handle close reply)
list(TRANSFORM exports PREPEND "LINKER:--export=bridge_")
# The stack is four times what the library needs. It lies below the data, so an overflow traps and overwrites nothing.
target_link_options(module PRIVATE -mexec-model=reactor ${exports} LINKER:--stack-first,-z,stack-size=1048576
  LINKER:--strip-debug,--compress-relocations)
target_compile_definitions(unshade_bridge PRIVATE _Thread_local=)
