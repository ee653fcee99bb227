find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
if(SKBUILD_SABI_COMPONENT)
  Python3_add_library(unshade_python MODULE USE_SABI 3.9 WITH_SOABI ${sources})
else()
  # CMake knows of the stable ABI only from 3.26.
  Python3_add_library(unshade_python MODULE ${sources})
  target_compile_definitions(unshade_python PRIVATE Py_LIMITED_API=0x03090000)
endif()
target_include_directories(unshade_python PRIVATE ../../src)
target_link_libraries(unshade_python PRIVATE unshade_bridge)
# Python's slots hold functions as pointers to data, which ISO C has no conversion for.
target_compile_options(unshade_python PRIVATE $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-pedantic>)
target_link_options(unshade_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)
set_target_properties(unshade_python PROPERTIES OUTPUT_NAME _native)

if(SKBUILD)
  install(TARGETS unshade_python LIBRARY DESTINATION unshade)
  return()
endif()

# Without pip, the package is put together in the build folder, where PYTHONPATH=BUILD/python finds it.
set(package "${PROJECT_BINARY_DIR}/python/unshade")
set_target_properties(unshade_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")
file(GLOB modules CONFIGURE_DEPENDS unshade/*.py unshade/*.pyi unshade/py.typed)
file(MAKE_DIRECTORY "${package}")
foreach(module IN LISTS modules)
  get_filename_component(name "${module}" NAME)
  file(CREATE_LINK "${module}" "${package}/${name}" SYMBOLIC COPY_ON_ERROR)
endforeach()
