unshade_unit_test(check.c)
unshade_unit_test(diff.c)
unshade_unit_test(header.c)
unshade_unit_test(layout.c)
