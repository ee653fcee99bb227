unshade_python_test(generated_records.py)

if(TARGET unshade_python AND TARGET unshade_cli)
  # The module uses the stable ABI, so it does not matter which Python this pytest belongs to.
  find_program(UNSHADE_PYTEST NAMES pytest-3 pytest REQUIRED)
  add_test(NAME python.binding COMMAND "${UNSHADE_PYTEST}" -q -p no:cacheprovider
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_property(TEST python.binding PROPERTY ENVIRONMENT PYTHONDONTWRITEBYTECODE=1
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "UNSHADE=$<TARGET_FILE:unshade_cli>")
endif()
