add_executable(unshade_bench
  dxc.c floor.c inputs.c jobs.c main.c measure.c openssl.c program.c rounds.c rust.c scan.c spirv_reflect.c
  spirv_tools.c)
target_compile_definitions(unshade_bench PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(unshade_bench PRIVATE unshade::static ${CMAKE_DL_LIBS})
set_target_properties(unshade_bench PROPERTIES
  OUTPUT_NAME unshade-bench
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(TARGET unshade_shapes)
  add_executable(unshade_growth growth.c)
  target_link_libraries(unshade_growth PRIVATE unshade_shapes)
  set_target_properties(unshade_growth PROPERTIES
    OUTPUT_NAME unshade-growth
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

if(UNSHADE_PYTHON)
  add_library(unshade_python_baseline MODULE python_baseline.c)
  target_link_libraries(unshade_python_baseline PRIVATE unshade::static)
  set_target_properties(unshade_python_baseline PROPERTIES
    PREFIX ""
    OUTPUT_NAME python-baseline
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
