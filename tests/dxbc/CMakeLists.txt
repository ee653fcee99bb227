unshade_unit_test(cursors.c tokens.c)
unshade_unit_test(list.c tokens.c)
unshade_unit_test(header.c ../container/fxc_parts.c)
