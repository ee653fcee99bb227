unshade_sources(annotate.c flow.c grammar.c grammar_tables.c ids.c list.c literal.c names.c operands.c print.c
                provisional.c stream.c tracker.c walk.c)
