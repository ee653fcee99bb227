unshade_unit_test(records.c)
unshade_unit_test(reflection.c)
unshade_unit_test(schema.c)
