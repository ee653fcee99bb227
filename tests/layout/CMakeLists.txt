unshade_unit_test(merge.c)
unshade_program_test(test_command.py)
