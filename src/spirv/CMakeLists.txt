unshade_sources(annotate.c declarations.c describe.c evaluate.c flow.c functions.c grammar.c
  grammar_tables.c ids.c index.c list.c literal.c module.c names.c operands.c print.c provisional.c reflect.c
  stream.c tracker.c verify.c walk.c)
