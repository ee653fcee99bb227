unshade_sources(decode.c instruction_table.c level9.c level9_code.c level9_debug.c name_tables.c walk.c)
