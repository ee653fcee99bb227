find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(unshade_cli
  batch.c help.c input.c json.c main.c opening.c options.c output.c print.c rewrite.c system.c table.c unicode.c walk.c
  mirror.c name_list.c progress.c summary.c tally.c
  part.c part_definitions.c part_edit.c part_fields.c part_json.c part_runtime.c part_tables.c
  as.c dis.c excerpt.c info.c info_bgfx.c info_wrappers.c rebind.c scan.c sign.c strip.c verify.c
  reflect.c reflect_json.c reflect_json_entries.c reflect_json_types.c reflect_survey.c reflect_tables.c
  reflect_tables_entries.c reflect_tables_notes.c reflect_text.c
  folder.c source.c)
if(WIN32)
  target_sources(unshade_cli PRIVATE system_windows.c)
else()
  target_sources(unshade_cli PRIVATE system_posix.c)
  target_compile_definitions(unshade_cli PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
endif()
target_link_libraries(unshade_cli PRIVATE unshade::static PkgConfig::JANSSON Threads::Threads ZLIB::ZLIB)
