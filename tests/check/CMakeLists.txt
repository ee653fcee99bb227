unshade_unit_test(pipeline.c)
unshade_program_test(test_direct3d.py)
unshade_program_test(test_vulkan.py)
unshade_program_test(test_buffers.py)
