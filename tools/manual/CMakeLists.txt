# `cmake --build --preset dev --target manual` writes the man page and the completions again.
add_executable(unshade_manual main.c words.c man_page.c bash.c zsh.c fish.c)
target_link_libraries(unshade_manual PRIVATE unshade_commands)
add_custom_target(manual COMMAND unshade_manual WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
