unshade_unit_test(library.c)
unshade_program_test(test_command.py)
