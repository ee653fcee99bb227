unshade_sources(arena.c bignum.c buffer.c decimal.c job.c number.c parse_decimal.c source.c table.c text.c)
