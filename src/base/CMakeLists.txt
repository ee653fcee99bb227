unshade_sources(arena.c bignum.c buffer.c decimal.c deliver.c graph.c highlight.c job.c number.c
  parse_decimal.c source.c table.c text.c unicode.c)
