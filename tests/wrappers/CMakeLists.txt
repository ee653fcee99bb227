unshade_unit_test(arrays.c)
unshade_unit_test(bgfx.c damage.c)
unshade_unit_test(scan.c)
unshade_unit_test(smolv.c damage.c)
