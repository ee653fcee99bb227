file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# Leaves out the sources of each format that UNSHADE_FORMATS does not name.
file(STRINGS formats.txt formats REGEX "^[a-z]")
string(TOLOWER "${UNSHADE_FORMATS}" chosen)
string(REGEX MATCHALL "[^;,+ ]+" chosen "${chosen}")
set(unknown ${chosen})
set(left_out)
set(needed)
set(unneeded)
foreach(row IN LISTS formats)
  string(REPLACE " " ";" paths "${row}")
  list(POP_FRONT paths format)
  list(REMOVE_ITEM unknown ${format})
  if(chosen AND NOT format IN_LIST chosen)
    string(TOUPPER "USH_WITH_${format}=0" definition)
    list(APPEND left_out ${definition})
    list(APPEND unneeded ${paths})
  else()
    list(APPEND needed ${paths})
  endif()
endforeach()
foreach(path IN LISTS unneeded)
  if(NOT path IN_LIST needed)
    list(FILTER sources EXCLUDE REGEX "/src/${path}[a-z0-9_/.]*$")
  endif()
endforeach()
if(unknown)
  message(FATAL_ERROR "UNSHADE_FORMATS names '${unknown}', which is not in ${CMAKE_CURRENT_SOURCE_DIR}/formats.txt")
elseif(left_out AND (UNSHADE_TESTS OR UNSHADE_BENCH))
  message(FATAL_ERROR "The tests and the benchmark need every format, so leave UNSHADE_FORMATS empty")
endif()

# Adds options to the sources whose path under src starts with one of the patterns, in a release build.
function(unshade_release_options compilers options)
  foreach(pattern IN LISTS ARGN)
    set(matching ${sources})
    list(FILTER matching INCLUDE REGEX "/src/${pattern}[a-z_/]*[.]c$")
    set_property(SOURCE ${matching} APPEND PROPERTY COMPILE_OPTIONS
      "$<$<AND:$<CONFIG:Release>,$<C_COMPILER_ID:${compilers}>>:${options}>")
  endforeach()
endfunction()

# Reflection is all that many programs link. Its code is branchy, so -O3 and padding add a tenth to its size, and save
# under 2% of its instructions.
unshade_release_options(GNU "-O2;-fno-align-functions;-fno-align-jumps;-fno-reorder-blocks-and-partition"
  [a-z]+/reflect/ d3d9/read/decode dxil/read/ llvm/read/ spirv/read/index "container/(direct3d|parts/)" model/ wrappers/smolv api/)

# These jobs handle a shader's few declarations, or run once for a person, so their code is built to be small.
set(seldom_run pipeline/ present/part [a-z0-9]+/edit/ [a-z/]+/graph [a-z/]+/rebind [a-z/]+/sources llvm/ir/copy
  container/root_signature/ container/parts/runtime_ container/parts/source_info dxbc/assemble/ code/align
  "dxil/assemble/(derive|original|used_members)" dxil/list/subobjects
  "dxil/reflect/(heaps|payloads|stages)" "spirv/read/(provisional|stream)"
  "spirv/reflect/(constants|evaluate|heaps|interface|node|reflect|stage|uses_access|uses_resolve)"
  "spirv/reflect/(counters|payloads|vertex_attributes)"
  "dxil/reflect/(no_code|root_signatures)" dxil/read/subobjects api/open/debug [a-z]+/verify/joined
  d3d9/reflect/resources d3d9/read/constants d3d9/assemble/restore
  "dxil/reflect/(members|summaries)" "dxil/read/(entries|programs)" llvm/read/old_cmpxchg
  container/pdb/ "wrappers/(arrays|bare_dxil|bgfx|numbers|pdb|smolv_score)")
# A build that leaves formats out is after size. There, only the passes over all of a module's words are built for speed.
if(left_out)
  list(APPEND seldom_run "spirv/reflect/(entries|resources|types|uses_places)" "spirv/read/(ids|literal|opcodes)"
    "api/open/(foreign|open|shader)" "model/(layout_rules|vocabulary)" wrappers/smolv)
endif()
unshade_release_options(GNU,Clang,AppleClang -Os ${seldom_run})

# GCC for x86 clears and copies a struct with a `rep` instruction, which takes longer to start than memset takes in all.
include(CheckCCompilerFlag)
check_c_compiler_flag(-mstringop-strategy=libcall UNSHADE_HAS_STRINGOP_STRATEGY)

# The two kinds are compiled apart, so that a library that embeds the static one exports nothing of ours.
function(unshade_library kind)
  string(TOUPPER ${kind} type)
  add_library(unshade_${kind} ${type} ${sources})
  add_library(unshade::${kind} ALIAS unshade_${kind})
  target_include_directories(unshade_${kind}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE .)
  target_compile_definitions(unshade_${kind} PRIVATE ${left_out})
  target_compile_options(unshade_${kind} PRIVATE $<$<BOOL:${UNSHADE_HAS_STRINGOP_STRATEGY}>:-mstringop-strategy=libcall>)
  # With a section for each function and table, a linker can drop those that a program does not reach.
  target_compile_options(unshade_${kind} PRIVATE
    "$<IF:$<BOOL:${MSVC}>,/Gy;/Gw,$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffunction-sections;-fdata-sections>>")
  # A build that leaves formats out is after size, and unwind tables are a tenth of it. With -g, debuggers still
  # get theirs.
  if(left_out AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_compile_options(unshade_${kind} PRIVATE
      "$<$<AND:$<CONFIG:Release,MinSizeRel>,$<C_COMPILER_ID:GNU,Clang>>:-fno-asynchronous-unwind-tables>")
  endif()
  set_target_properties(unshade_${kind} PROPERTIES OUTPUT_NAME unshade EXPORT_NAME ${kind})
endfunction()

unshade_library(static)
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set_target_properties(unshade_static PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(MSVC)
  # unshade.lib is the DLL's import library.
  set_target_properties(unshade_static PROPERTIES OUTPUT_NAME unshade_static)
endif()

if(UNSHADE_SHARED)
  unshade_library(shared)
  target_compile_definitions(unshade_shared PRIVATE USH_BUILD_SHARED INTERFACE USH_SHARED)
  # Lets one public call inline another, as it does in the static library.
  target_compile_options(unshade_shared PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  set_target_properties(unshade_shared PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(version_script "${PROJECT_SOURCE_DIR}/abi/unshade.map")
    target_link_options(unshade_shared PRIVATE "LINKER:--version-script=${version_script}")
    # The script names every format's functions, and newer linkers refuse a name that is not defined.
    include(CheckLinkerFlag)
    check_linker_flag(C LINKER:--undefined-version UNSHADE_HAS_UNDEFINED_VERSION)
    if(left_out AND UNSHADE_HAS_UNDEFINED_VERSION)
      target_link_options(unshade_shared PRIVATE LINKER:--undefined-version)
    endif()
    set_target_properties(unshade_shared PROPERTIES LINK_DEPENDS "${version_script}")
  endif()
endif()

if(UNSHADE_SHARED AND BUILD_SHARED_LIBS)
  add_library(unshade::unshade ALIAS unshade_shared)
else()
  add_library(unshade::unshade ALIAS unshade_static)
endif()
