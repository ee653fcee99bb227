unshade_sources(arena.c bignum.c buffer.c decimal.c job.c number.c table.c text.c)
