# in_browser.py needs Chromium, so it is a step of .ci/run instead.
unshade_program_test(test_page.py)
