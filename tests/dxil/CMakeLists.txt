unshade_unit_test(list.c)
unshade_unit_test(module.c)
unshade_unit_test(reflect.c)
