#include "present/info_wrappers.h"

#include "io/opening.h"
#include "present/info_bgfx.h"

void add_wrapper_facts(table *rows, const ush_shader *shader) {
    const ush_wrapper *wrapper;
    for (uint32_t i = 0; (wrapper = ush_shader_wrapper(shader, i)) != NULL; i++) {
        table_text(rows, "Wrapper");
        put_string(&rows->cells, wrapper_title(wrapper->kind));
        if (wrapper->version != USH_NONE)
            put_format(&rows->cells, ", version %u", (unsigned)wrapper->version);
        table_end_cell(rows);
    }
}

static void put_arrays(task *work, const ush_wrapper *wrapper) {
    static const column columns[] = {{"Array", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Line", STYLE_PLAIN, true},
                                     {"Bytes", STYLE_PLAIN, true},
                                     {"", STYLE_ACCENT, false}};
    table *rows = &work->rows;
    table_begin(rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < wrapper->array_count; i++) {
        table_number(rows, i + 1);
        table_text(rows, wrapper->arrays[i]->name);
        table_number(rows, wrapper->arrays[i]->line);
        table_amount(rows, wrapper->arrays[i]->size);
        table_text(rows, wrapper->array_count > 1 && i == wrapper->chosen_array ? "described here" : NULL);
    }
    put_section(work, 2);
}

void put_wrapper_sections(task *work) {
    const ush_wrapper *wrapper;
    for (uint32_t i = 0; (wrapper = ush_shader_wrapper(work->shader, i)) != NULL; i++) {
        put_arrays(work, wrapper);
        if (wrapper->bgfx)
            put_bgfx(work, wrapper->bgfx);
    }
}

static void set_arrays(json_t *object, const ush_wrapper *wrapper) {
    json_t *arrays = wrapper->array_count ? set_array(object, "arrays") : NULL;
    for (uint32_t i = 0; i < wrapper->array_count; i++) {
        json_t *array = append_object(arrays);
        set_string(array, "name", wrapper->arrays[i]->name);
        set_number(array, "line", wrapper->arrays[i]->line);
        set_number(array, "size", wrapper->arrays[i]->size);
        set_boolean(array, "chosen", i == wrapper->chosen_array);
    }
}

void set_wrappers(json_t *record, const ush_shader *shader) {
    json_t *wrappers = ush_shader_wrapper(shader, 0) ? set_array(record, "wrappers") : NULL;
    const ush_wrapper *wrapper;
    for (uint32_t i = 0; (wrapper = ush_shader_wrapper(shader, i)) != NULL; i++) {
        json_t *object = append_object(wrappers);
        set_string(object, "kind", ush_wrapper_kind_name(wrapper->kind));
        set_index(object, "version", wrapper->version);
        set_arrays(object, wrapper);
        if (wrapper->bgfx)
            set_bgfx(object, wrapper->bgfx);
    }
}
