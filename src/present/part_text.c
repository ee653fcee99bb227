/* Any record of a part as text: its facts first, then a table or a block for each record or list in it.
 * The keys become the titles. Each step is a visitor that looks at one level of the record. */
#include "present/part.h"

enum { LONGEST_TITLE = 48, INDENT_STEP = 2 };

typedef struct heading {
    column columns[MAX_COLUMNS];
    char titles[MAX_COLUMNS][LONGEST_TITLE];
    size_t count;
    bool fits; /* False if the records cannot be the rows of one table. */
} heading;

typedef struct step step;

/* One field of a record, or one item of a list. One of `value` and `record` is set. */
typedef struct part_item {
    const field *row;
    const scalar *value;
    const void *record; /* For a list, its owner. */
    bool is_list;
} part_item;

typedef void step_action(step *walk, part_item item);

struct step {
    visitor visit; /* First, so that its callbacks can find the step. */
    step_action *act;
    printer *print;
    size_t indent, count;
    heading *top;
    const char *wanted_title;
};

static void on_scalar(visitor *visit, const field *row, const scalar *value) {
    ((step *)visit)->act((step *)visit, (part_item){row, value, NULL, false});
}

static void on_record(visitor *visit, const field *row, const void *record) {
    ((step *)visit)->act((step *)visit, (part_item){row, NULL, record, false});
}

static void on_list(visitor *visit, const field *row, const void *owner) {
    ((step *)visit)->act((step *)visit, (part_item){row, NULL, owner, true});
}

/* Runs an action on the fields of a record or on the items of a list, and gives the action's count. */
static size_t run_step(const step *outer, step_action *act, part_item item) {
    step inner = *outer;
    inner.act = act;
    inner.count = 0;
    if (item.is_list)
        ushi_visit_items(&inner.visit, item.row, item.record);
    else
        ushi_visit_fields(&inner.visit, item.row->fields, item.record);
    return inner.count;
}

static void count_item(step *walk, part_item item) {
    (void)item;
    walk->count++;
}

/* Scalars and lists of scalars fit. The only record that fits is a node's name and index. */
static bool fits_a_cell(const step *walk, part_item item) {
    if (item.is_list)
        return !item.row->fields || !run_step(walk, count_item, item);
    return !item.record ||
           (item.row->fields == ushi_node_id_fields && ((const ush_node_id *)item.record)->index != USH_NONE);
}

/* "start_row" becomes "Start row". */
static const char *make_title(char title[LONGEST_TITLE], const char *key) {
    size_t length = 0;
    for (; key[length] && length + 1 < LONGEST_TITLE; length++)
        title[length] = (char)(key[length] == '_' ? ' ' : length ? key[length] : key[0] - 'a' + 'A');
    title[length] = 0;
    return title;
}

static void add_value(step *walk, part_item item) {
    text *cell = &walk->print->cell;
    if (!item.row->key && walk->count++)
        TEXT_LITERAL(cell, ", ");
    if (item.is_list) {
        run_step(walk, add_value, item);
    } else if (item.record) {
        ushi_text_name(cell, ((const ush_node_id *)item.record)->name);
        ushi_text_format(cell, "[%u]", ((const ush_node_id *)item.record)->index);
    } else if (item.value->kind == SCALAR_STRING) {
        ushi_text_escaped(cell, item.value->bytes, (size_t)item.value->number.unsigned_integer);
    } else if (item.value->kind == SCALAR_BYTES) {
        ushi_text_hex_bytes(cell, item.value->bytes, (size_t)item.value->number.unsigned_integer);
    } else if (item.value->kind == SCALAR_BOOLEAN) {
        text_string(cell, item.value->number.unsigned_integer ? "yes" : "no");
    } else {
        text_unsigned(cell, item.value->number.unsigned_integer);
    }
}

static void add_fact(step *walk, part_item item) {
    char title[LONGEST_TITLE];
    if (!fits_a_cell(walk, item))
        return;
    add_value(walk, item);
    if (!is_cell_empty(walk->print) || (item.is_list && run_step(walk, count_item, item)))
        ushi_end_fact(walk->print, make_title(title, item.row->key));
}

static void add_column(step *walk, part_item item) {
    heading *top = walk->top;
    char title[LONGEST_TITLE];
    size_t i = 0;
    make_title(title, item.row->key);
    while (i < top->count && strcmp(top->titles[i], title) != 0)
        i++;
    top->fits = top->fits && i < MAX_COLUMNS && fits_a_cell(walk, item);
    if (top->fits && i == top->count)
        top->columns[top->count++] =
            (column){make_title(top->titles[i], item.row->key), i ? STYLE_PLAIN : STYLE_ACCENT,
                     item.value && item.value->kind == SCALAR_NUMBER};
}

static void add_columns(step *walk, part_item item) {
    run_step(walk, add_column, item);
}

static void add_if_wanted(step *walk, part_item item) {
    char title[LONGEST_TITLE];
    if (strcmp(make_title(title, item.row->key), walk->wanted_title) == 0)
        add_value(walk, item);
}

/* Records differ in which keys they have, so each column looks for its own. */
static void add_row(step *walk, part_item item) {
    for (size_t i = 0; i < walk->top->count; i++) {
        walk->wanted_title = walk->top->titles[i];
        run_step(walk, add_if_wanted, item);
        ushi_end_cell(walk->print);
    }
}

static bool put_as_table(step *walk, part_item item) {
    heading top = {.fits = !(item.row->kind == ROW_RECORDS && item.row->argument == TOO_WIDE_FOR_A_TABLE)};
    walk->top = &top;
    if (top.fits)
        run_step(walk, add_columns, item);
    bool is_table = top.fits && top.count;
    for (ushi_begin_table(walk->print, top.columns, top.count, walk->indent, false);
         is_table && ushi_next_table_pass(walk->print);)
        run_step(walk, add_row, item);
    walk->top = NULL;
    return is_table;
}

void ushi_put_root_signature(printer *print, const ush_root_signature *signature, size_t indent) {
    text *out = &print->out;
    span lines = ushi_root_signature_hlsl(print, signature);
    for (const char *at = lines.data, *end = at + lines.length; at < end;) {
        const char *line_feed = memchr(at, '\n', (size_t)(end - at)), *next = line_feed ? line_feed + 1 : end;
        ushi_text_spaces(out, indent);
        text_bytes(out, at, (size_t)(next - at));
        at = next;
    }
}

static step_action put_child;

static void put_record(step *walk, part_item item) {
    printer *print = walk->print;
    if (walk->count++)
        text_char(&print->out, '\n');
    if (item.row->fields == ushi_root_signature_fields) {
        ushi_put_root_signature(print, item.record, walk->indent);
        return;
    }
    for (ushi_begin_facts(print, walk->indent, false); ushi_next_table_pass(print);)
        run_step(walk, add_fact, item);
    run_step(walk, put_child, item);
}

/* The recursion is as deep as the field tables, which no input changes. */
static void put_child(step *walk, part_item item) {
    text *out = &walk->print->out;
    char title[LONGEST_TITLE];
    if (fits_a_cell(walk, item))
        return;
    if (text_position(out) && !walk->indent)
        text_char(out, '\n');
    ushi_text_spaces(out, walk->indent);
    ushi_text_styled(walk->print, out, make_title(title, item.row->key), STYLE_STRONG);
    text_char(out, '\n');
    step inner = *walk;
    inner.indent += INDENT_STEP;
    inner.count = 0;
    if (!item.is_list)
        put_record(&inner, item);
    else if (!put_as_table(&inner, item))
        run_step(&inner, put_record, item);
}

void ushi_put_part_contents(part_scope *scope, const ush_part_contents *contents) {
    step walk = {.visit = {.scalar = on_scalar,
                           .record = on_record,
                           .list = on_list,
                           .job = &scope->print->job,
                           .scope = scope},
                 .print = scope->print};
    part_item whole = {.row = &(field){.fields = ushi_part_contents_fields}, .record = contents};
    /* A part that is one record needs no title over it. */
    if (contents->features || contents->debug_name)
        put_record(&walk, whole);
    else
        run_step(&walk, put_record, whole);
}
