unshade_unit_test(record.c)
