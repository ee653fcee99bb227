/* docs/reflection.schema.json has exactly the keys of the model's field tables. A program test validates real
 * output against it, which checks where each key stands and what it holds. */
#include "support/support.h"

#include "present/part.h"

enum { MAX_KEYS = 512 };

typedef struct key_list {
    const char *keys[MAX_KEYS];
    const field *tables[MAX_KEYS];
    size_t key_count, table_count;
} key_list;

static bool has_key(const key_list *list, const char *key) {
    for (size_t i = 0; i < list->key_count; i++)
        if (strcmp(list->keys[i], key) == 0)
            return true;
    return false;
}

static void add_key(key_list *list, const char *key) {
    assert_true(list->key_count < MAX_KEYS);
    if (key && !has_key(list, key))
        list->keys[list->key_count++] = key;
}

static void add_table(key_list *list, const field *fields) {
    for (size_t i = 0; i < list->table_count; i++)
        if (list->tables[i] == fields)
            return;
    list->tables[list->table_count++] = fields;
    for (const field *row = fields; row->kind; row++) {
        for (unsigned bit = 0; row->kind == ROW_FLAGS && bit < 32; bit++)
            add_key(list, row->name_of(1U << bit));
        if (row->kind != ROW_FLAGS)
            add_key(list, row->key);
        if (row->fields)
            add_table(list, row->fields);
    }
}

/* A property's line starts with its name. Those of the root are indented by 4, and the others by 8. */
static void add_properties(key_list *list, char *schema) {
    size_t indent = 4;
    for (char *line = strtok(schema, "\n"); line; line = strtok(NULL, "\n")) {
        char *name_end = strstr(line, "\": {");
        if (strstr(line, "\"$defs\": {"))
            indent = 8;
        if (name_end && strspn(line, " ") == indent) {
            *name_end = 0;
            add_key(list, line + indent + 1);
        }
    }
}

static void the_schema_has_the_keys_of_the_tables(void **state) {
    (void)state;
    static key_list tables = {.keys = {"schema", "file", "member", "format"}, .key_count = 4};
    /* Only the page's data has these. */
    static key_list schema = {.keys = {"structs", "struct_index", "members_used"}, .key_count = 3};
    fixture file = load_fixture("../../docs/reflection.schema.json");
    ush_buffer copy = {0};
    assert_true(ush_buffer_writer(&copy).write(&copy, file.data, file.size));
    add_table(&tables, ushi_whole_reflection_fields);
    add_properties(&schema, copy.data);
    for (size_t i = 0; i < tables.key_count; i++)
        if (!has_key(&schema, tables.keys[i]))
            fail_msg("the schema lacks \"%s\"", tables.keys[i]);
    for (size_t i = 0; i < schema.key_count; i++)
        if (!has_key(&tables, schema.keys[i]))
            fail_msg("no field table has \"%s\"", schema.keys[i]);
    ush_buffer_free(&copy);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_schema_has_the_keys_of_the_tables)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
