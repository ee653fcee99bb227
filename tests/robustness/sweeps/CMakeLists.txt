function(unshade_find_fixtures result)
  list(TRANSFORM ARGN PREPEND "${fixtures}/")
  file(GLOB names CONFIGURE_DEPENDS RELATIVE "${fixtures}" ${ARGN})
  list(FILTER names EXCLUDE REGEX "README|two.array") # The second opens only if an array is named.
  set(${result} ${names} PARENT_SCOPE)
endfunction()

unshade_find_fixtures(binaries */*.spv */*.dxil */*.dxbc */*.d3d9 */*.pdb */*.smolv wrapped/* archives/*)
unshade_find_fixtures(texts source/*.spvasm source/*.ll d3d9/*.asm)
unshade_find_fixtures(listings spirv/*.txt dxil/*.txt)
# Cutting a text takes time with the square of its length, and the listings repeat each other's syntax.
unshade_find_fixtures(short_listings spirv/link_*.txt dxil/link_textured_ps.opt.dxil.txt dxil/lib_subobjects.*.txt)

foreach(sweep cuts failures sharing)
  add_executable(test_sweeps_${sweep} ${sweep}.c sweep.c)
  target_link_libraries(test_sweeps_${sweep} PRIVATE unshade_test_support)
  add_test(NAME sweeps.${sweep} COMMAND test_sweeps_${sweep} ${binaries})
endforeach()
add_test(NAME sweeps.text_cuts COMMAND test_sweeps_cuts ${texts} ${short_listings})
add_test(NAME sweeps.text_failures COMMAND test_sweeps_failures ${texts} ${listings})

target_sources(test_sweeps_cuts PRIVATE fence.c)
target_compile_definitions(test_sweeps_cuts PRIVATE _DEFAULT_SOURCE _DARWIN_C_SOURCE)
# This copy takes the place of the library's.
target_sources(test_sweeps_failures PRIVATE "${PROJECT_SOURCE_DIR}/src/base/arena.c")
target_compile_definitions(test_sweeps_failures PRIVATE ARENA_TAKES_AHEAD=0)

# The longest tests start first.
set_tests_properties(sweeps.cuts sweeps.failures PROPERTIES COST 100)
