unshade_unit_test(graph.c)
unshade_program_test(test_cfg.py)
unshade_program_test(test_color.py)
