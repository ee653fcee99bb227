# in_browser.py needs Chromium, so it is a step of .ci/run instead.
unshade_program_test(test_annotate.py)
unshade_program_test(test_cfg.py)
unshade_program_test(test_color.py)
unshade_program_test(test_lines.py)
unshade_program_test(test_report.py)
unshade_program_test(test_source.py)
