# CPack runs this on the staged files, to put them where Debian looks for them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(data "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
file(RENAME "${data}/doc/unshade/LICENSE" "${data}/doc/unshade/copyright")
if(EXISTS "${data}/man")
  execute_process(COMMAND gzip -9n "${data}/man/man1/unshade.1" COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${data}/zsh/site-functions" "${data}/zsh/vendor-completions")
endif()
