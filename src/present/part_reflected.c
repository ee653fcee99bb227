/* A reflection's root signature and subobjects. They have the keys that `part show` gives them. */
#include "present/part.h"
#include "present/reflection.h"

static void visit_model(visitor *visit, const field *row, const void *record) {
    ushi_visit_fields(visit, row->fields, record);
}

static void visit_in_part_scope(visitor *visit, const field *row, const void *record) {
    void *outer_scope = visit->scope;
    part_scope scope = {(printer *)visit, make_budget(visit->job, USH_NO_OFFSET, UINT64_MAX)};
    visit->scope = &scope;
    ushi_visit_fields(visit, row->fields, record);
    visit->scope = outer_scope;
}

const field ushi_whole_reflection_fields[] = {
    {COMPUTED_INLINE(visit_model, ushi_reflection_fields)},
    {COMPUTED_INLINE(visit_in_part_scope, ushi_embedded_fields)},
    {0},
};

bool ushi_survey_whole_reflection(printer *print, job *work, const ush_reflection *reflection,
                                  bool shares_structs, reflection_scope *scope) {
    return ushi_survey_reflection(work, reflection, shares_structs, scope) &&
           ushi_fits_part_budget(&(part_scope){.print = print}, work, ushi_embedded_fields, reflection, 0);
}

/* ---- Text ---- */

static void note_key(printer *print, const char *key) {
    for (text *cell = ushi_next_note(print); *key; key++)
        text_char(cell, (char)(*key == '_' ? ' ' : *key));
}

/* The name and the kind have columns of their own. Each other field is a note, such as "closest hit Shade".
 */
static void add_subobject_value(visitor *visit, const field *row, const scalar *value) {
    printer *print = (printer *)visit;
    size_t size = (size_t)value->number.unsigned_integer;
    if (row->key &&
        (strcmp(row->key, "name") == 0 || strcmp(row->key, "kind") == 0 || (value->bytes && !size)))
        return;
    if (row->key)
        note_key(print, row->key);
    text_char(&print->cell, ' ');
    if (value->bytes)
        ushi_text_escaped(&print->cell, value->bytes, size);
    else
        text_unsigned(&print->cell, value->number.unsigned_integer);
}

static void add_subobject_list(visitor *visit, const field *row, const void *owner) {
    printer *print = (printer *)visit;
    note_key(print, row->key);
    const ptrdiff_t length = print->cell.at - print->cell.base;
    ushi_visit_items(visit, row, owner);
    if (print->cell.at - print->cell.base == length)
        TEXT_LITERAL(&print->cell, " none");
}

/* A root signature is too large for a cell, so it follows the table. */
static void pass_over_record(visitor *visit, const field *row, const void *record) {
    (void)visit;
    (void)row;
    (void)record;
}

static void add_association(text *out, const ush_subobject *association) {
    ushi_text_name(out, association->associated);
    text_string(out, association->exports.count ? " for " : " as the default");
    for (uint32_t i = 0; i < association->exports.count; i++) {
        text_string(out, i ? ", " : "");
        ushi_text_name(out, association->exports.names[i]);
    }
}

static void put_subobjects(printer *print, const ush_reflection *reflection) {
    static const column columns[] = {
        {"Name", STYLE_PLAIN, false}, {"Kind", STYLE_ACCENT, false}, {"Contents", STYLE_PLAIN, false}};
    print->visitor.scalar = add_subobject_value;
    print->visitor.list = add_subobject_list;
    print->visitor.record = pass_over_record;
    ushi_put_title(print, SECTION_INDENT, "Subobjects", NULL);
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < reflection->subobject_count; i++) {
            const ush_subobject *subobject = reflection->subobjects[i];
            const char *kind = ush_d3d_name(USH_D3D_SUBOBJECT_KIND, subobject->kind);
            ushi_cell_text(print, subobject->name);
            ushi_cell_text(print, kind ? kind : "unknown");
            if (subobject->kind == USH_SUBOBJECT_ASSOCIATION)
                add_association(&print->cell, subobject);
            else
                visit_in_part_scope(&print->visitor, &(field){.fields = ushi_subobject_fields}, subobject);
            ushi_end_cell(print);
        }
    }
}

static void put_titled_root_signature(printer *print, const char *label, const char *name,
                                      const ush_root_signature *signature) {
    if (signature) {
        ushi_put_title(print, SECTION_INDENT, label, name);
        ushi_put_root_signature(print, signature, TABLE_INDENT);
    }
}

void ushi_put_root_signature_and_subobjects(printer *print, const ush_reflection *reflection) {
    put_titled_root_signature(print, "Root signature", NULL, reflection->root_signature);
    if (reflection->subobject_count)
        put_subobjects(print, reflection);
    for (uint32_t i = 0; i < reflection->subobject_count && !print->job.status; i++) {
        const ush_subobject *subobject = reflection->subobjects[i];
        bool is_local = subobject->kind == USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE;
        put_titled_root_signature(print, is_local ? "Local root signature" : "Global root signature",
                                  subobject->name, subobject->root_signature);
    }
}
