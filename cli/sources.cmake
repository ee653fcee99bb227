set(sources as.c batch.c cfg.c check.c check_root.c commands.c diff.c dis.c excerpt.c folder.c header.c
  help.c in_place.c info.c info_bgfx.c info_wrappers.c input.c json.c layout.c limit.c main.c message.c mirror.c
  name_list.c opening.c options.c output.c parser.c part.c part_definitions.c part_edit.c part_fields.c
  part_json.c part_runtime.c part_tables.c path.c print.c progress.c rebind.c reflect.c reflect_json.c
  reflect_json_entries.c reflect_json_types.c reflect_survey.c reflect_tables.c reflect_tables_entries.c
  reflect_tables_notes.c reflect_text.c replacement.c report.c rewrite.c scan.c shader_set.c sign.c source.c specialize.c
  strip.c summary.c table.c tally.c unicode.c verify.c walk.c)
