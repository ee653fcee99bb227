unshade_unit_test(digest.c)
unshade_unit_test(front_door.c)
unshade_unit_test(parts.c)
