unshade_unit_test(diff.c)
unshade_unit_test(record.c)
