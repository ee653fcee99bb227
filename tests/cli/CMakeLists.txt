unshade_program_test(test_batch.py)
unshade_program_test(test_output.py "UNSHADE_SANITIZE=$<BOOL:${UNSHADE_SANITIZE}>")
unshade_program_test(test_results.py)
unshade_program_test(test_usage.py)
