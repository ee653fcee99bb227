/* Every field of the model says what a change to it means, so `diff` cannot pass one by unnoticed. */
#include "support/support.h"

#include "container/fields.h"
#include "model/fields.h"

enum { MAX_TABLES = 128 };

typedef struct mark_census {
    const field *tables[MAX_TABLES];
    size_t table_count, row_count;
    const char *unmarked; /* The first that was found. */
} mark_census;

static bool is_flag_marked(const field *row, uint32_t flag) {
    for (const flag_mark *bit = row->flag_marks; bit && bit->flag; bit++)
        if (bit->flag == flag)
            return bit->mark.effect != EFFECT_UNMARKED;
    return row->mark.effect == EFFECT_NO_CONCERN;
}

static void count_table(mark_census *census, const field *fields) {
    for (size_t i = 0; i < census->table_count; i++)
        if (census->tables[i] == fields)
            return;
    assert_true(census->table_count < MAX_TABLES);
    census->tables[census->table_count++] = fields;
    for (const field *row = fields; row->kind && !census->unmarked; row++) {
        census->row_count++;
        if (row->mark.effect == EFFECT_UNMARKED)
            census->unmarked = row->key ? row->key : "a row that brings in others";
        for (uint32_t flag = 1; row->kind == ROW_FLAGS && flag; flag <<= 1)
            if (row->name_of(flag) && !is_flag_marked(row, flag))
                census->unmarked = row->name_of(flag);
        if (row->fields)
            count_table(census, row->fields);
    }
}

static void every_field_and_flag_has_a_mark(void **state) {
    (void)state;
    mark_census census = {0};
    count_table(&census, ushi_reflection_fields);
    count_table(&census, ushi_embedded_fields);
    if (census.unmarked)
        fail_msg("%s has no mark: see src/model/marks.h", census.unmarked);
    assert_true(census.row_count > 250);
}

static void a_missing_mark_is_found(void **state) {
    (void)state;
    static const field inner[] = {{FIELD(ush_mesh, max_vertices, NUMBER)}, {0}};
    static const field outer[] = {{FIELD(ush_entry_point, mesh, RECORD), .fields = inner, BREAKS}, {0}};
    static const flag_mark no_bits[] = {{0}};
    static const field flags[] = {
        {FIELD(ush_entry_point, flags, FLAGS), .name_of = ush_entry_flag_name, BIT_BY_BIT(no_bits)}, {0}};
    mark_census of_rows = {0}, of_flags = {0};
    count_table(&of_rows, outer);
    assert_string_equal(of_rows.unmarked, "max_vertices");
    count_table(&of_flags, flags);
    assert_non_null(of_flags.unmarked);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_field_and_flag_has_a_mark),
                                       cmocka_unit_test(a_missing_mark_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
