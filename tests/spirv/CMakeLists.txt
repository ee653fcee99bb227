foreach(topic cursors damage layouts list module reflect stages uses)
  unshade_unit_test(${topic}.c sketch.c)
endforeach()
