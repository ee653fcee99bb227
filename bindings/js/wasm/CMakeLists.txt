cmake_minimum_required(VERSION 3.21)
project(unshade_wasm LANGUAGES C)

# Node 20, Chrome 91, Firefox 89 and Safari 16.4 have all of these features. WebAssembly has no 128-bit product, and the
# library's own is faster than the compiler's call.
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG -msimd128 -msign-ext -mnontrapping-fptoint -U__SIZEOF_INT128__")
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_subdirectory(../../.. unshade EXCLUDE_FROM_ALL)

# The module is downloaded, so only what a listing or a reflection spends its time in is built for speed.
set(busy base/ present/json model/field container/directory
  "llvm/(bitstream|read|print)/" llvm/ir/module "[a-z]+/list/" dxbc/read/
  "spirv/read/(grammar|index|ids|operands|tracker|literal)" "dxil/read/(metadata|annotations)"
  "[a-z]+/reflect/(uses|uses_scan|flow|types|members|offsets)[.]")
list(JOIN busy "|" busy)
get_target_property(sources unshade_static SOURCES)
set_property(SOURCE ${sources} TARGET_DIRECTORY unshade_static PROPERTY COMPILE_OPTIONS "")
list(FILTER sources INCLUDE REGEX "/src/(${busy})[a-z_/]*[.]?c$")
list(FILTER sources EXCLUDE REGEX "/(graph|annotate|subobjects|parse_decimal|bignum)[.]c$")
set_property(SOURCE ${sources} TARGET_DIRECTORY unshade_static PROPERTY COMPILE_OPTIONS -O2 -fno-unroll-loops -fno-vectorize)

add_executable(module module.c memory.c)
set_source_files_properties(memory.c PROPERTIES COMPILE_OPTIONS "-O2;-mbulk-memory;-fno-builtin")
set_target_properties(module PROPERTIES OUTPUT_NAME unshade SUFFIX .wasm)
target_link_libraries(module PRIVATE unshade_bridge)

set(exports begin put put_handle run result result_size take_handle close reply)
list(TRANSFORM exports PREPEND "LINKER:--export=bridge_")
option(UNSHADE_WASM_NAMES "Keep the functions' names, for a profiler" OFF)
# The stack is four times what the library needs. It lies below the data, so an overflow traps and overwrites nothing.
# Without -O0, clang would also run any wasm-opt that it finds.
target_link_options(module PRIVATE -O0 -mexec-model=reactor ${exports} LINKER:--stack-first,-z,stack-size=1048576
  "LINKER:--compress-relocations,--strip-$<IF:$<BOOL:${UNSHADE_WASM_NAMES}>,debug,all>")
