foreach(topic cursors damage list module reflect)
  unshade_unit_test(${topic}.c sketch.c)
endforeach()
