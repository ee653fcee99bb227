# Sets UNSHADE_VERSION from the public header, which is the one place that states it.
set(version_header "${CMAKE_CURRENT_LIST_DIR}/../include/unshade/base.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_header}")
file(STRINGS "${version_header}" version_parts REGEX "^#define USH_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version_parts REPLACE "[^0-9]" "")
list(JOIN version_parts "." UNSHADE_VERSION)
