if(UNSHADE_BENCH)
  add_library(wrong_peer MODULE wrong_peer.c)
  set_target_properties(wrong_peer PROPERTIES C_VISIBILITY_PRESET default)
  unshade_python_test(test_bench.py
    "UNSHADE_BENCH=$<TARGET_FILE:unshade_bench>" "WRONG_PEER=$<TARGET_FILE:wrong_peer>")
endif()
