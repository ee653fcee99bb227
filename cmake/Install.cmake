# Installs the program, the libraries, the headers, unshade.pc and the CMake package.
include(CMakePackageConfigHelpers)

set(libraries unshade_static)
if(UNSHADE_SHARED)
  list(APPEND libraries unshade_shared)
endif()
install(TARGETS ${libraries} EXPORT unshade INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/unshade TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/unshade")
if(TARGET unshade_cli)
  # As unshade::program, for builds that generate headers or root signatures.
  set_target_properties(unshade_cli PROPERTIES EXPORT_NAME program)
  install(TARGETS unshade_cli EXPORT unshade)
  install(FILES docs/reflection.schema.json DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/unshade")
  install(FILES docs/unshade.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  set(data "${CMAKE_INSTALL_DATAROOTDIR}")
  install(FILES completions/unshade.bash DESTINATION "${data}/bash-completion/completions" RENAME unshade)
  install(FILES completions/_unshade DESTINATION "${data}/zsh/site-functions")
  install(FILES completions/unshade.fish DESTINATION "${data}/fish/vendor_completions.d")
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/unshade")
install(EXPORT unshade NAMESPACE unshade:: FILE unshade-targets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(unshade-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/unshade-config.cmake "${PROJECT_BINARY_DIR}/unshade-config-version.cmake"
  DESTINATION "${package_dir}")

# unshade.pc finds the prefix from its own place, so an installed tree can be moved.
file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/unshade.pc.in unshade.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/unshade.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
