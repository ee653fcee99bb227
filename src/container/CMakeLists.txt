unshade_sources(describe.c digest.c direct3d.c directory.c features.c pipeline_state.c program.c
  runtime_data.c signature.c)
