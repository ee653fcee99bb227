/* Compares two records by the marks in their field table. A value is taken as a visitor gets it, so whatever
 * the JSON can show can be compared. */
#include "base/text/number.h"
#include "pipeline/diff/diff.h"

#include <math.h>

/* The shared memory that Vulkan promises, and all that Direct3D allows. */
enum { VULKAN_SHARED_MEMORY = 16384, DIRECT3D_SHARED_MEMORY = 32768 };
enum { LONGEST_VALUE = 400 };

/* One field of one record. `count` is 0 if the record lacks it. */
typedef struct field_value {
    uint32_t count, length;
    uint64_t hash, numbers[3];
    char words[LONGEST_VALUE];
} field_value;

typedef struct value_reader {
    visitor visit;
    const field *wanted;
    field_value *value;
} value_reader;

/* ---- Reading a value ---- */

char *ushi_put_any_real(char *at, double value, uint32_t width) {
    if (isfinite(value))
        return ushi_put_general(at, value, width > 32 ? 17 : 9);
    if (value < 0)
        *at++ = '-';
    return isnan(value) ? PUT_LITERAL(at, "nan") : PUT_LITERAL(at, "inf");
}

static void add_words(field_value *value, const char *words, size_t length) {
    length = MIN(length, (size_t)LONGEST_VALUE - value->length);
    memcpy(value->words + value->length, words, length);
    value->length += (uint32_t)length;
}

static void add_item(field_value *value, const field *row, const scalar *item) {
    uint64_t number = item->number.unsigned_integer;
    char digits[64], *end = digits;
    if (!number && (item->kind == SCALAR_BOOLEAN || item->bytes))
        return;
    const char *separator = row->kind == ROW_AXES && value->count ? " x " : value->count ? ", " : " ";
    if (item->kind != SCALAR_BOOLEAN)
        add_words(value, separator, strlen(separator));
    value->hash = item->bytes ? hash_bytes(value->hash, item->bytes, (size_t)number)
                              : hash_mix(value->hash + 1, number);
    value->numbers[MIN(value->count, 2)] = number;
    value->count++;
    if (item->bytes && item->kind == SCALAR_BYTES) {
        for (uint64_t i = 0; i < MIN(number, LONGEST_VALUE / 2); i++)
            add_words(value, digits,
                      (size_t)(ushi_put_hex(digits, (uint8_t)item->bytes[i], 2, LOWER_HEX) - digits));
    } else if (item->bytes) {
        add_words(value, item->bytes, (size_t)number);
    } else if (item->kind == SCALAR_REAL) {
        end = ushi_put_any_real(digits, item->number.real, 32);
    } else if (item->kind != SCALAR_BOOLEAN) {
        end = item->kind == SCALAR_SIGNED ? put_signed(digits, item->number.integer)
                                          : put_unsigned(digits, number);
    }
    add_words(value, digits, (size_t)(end - digits));
}

static void read_scalar_value(visitor *visit, const field *row, const scalar *item) {
    value_reader *reader = (value_reader *)visit;
    if (!row->key || row->key == reader->wanted->key)
        add_item(reader->value, reader->wanted, item);
}

static void read_list_value(visitor *visit, const field *row, const void *owner) {
    if (row->key == ((value_reader *)visit)->wanted->key)
        ushi_visit_items(visit, row, owner);
}

static void pass_record_by(visitor *visit, const field *row, const void *record) {
    (void)visit, (void)row, (void)record;
}

/* `row` is `outer`, or one of the rows that it brings in. */
static void read_field_value(differ *self, int side, const field *outer, const field *row, const void *record,
                             field_value *value) {
    *value = (field_value){0};
    if (row == outer && row->kind == ROW_STRING) {
        const char *name = FIELD_VALUE(const char *, row, record);
        if (name)
            add_item(value, row,
                     &(scalar){SCALAR_STRING, {.unsigned_integer = significant_length(name)}, name});
        return;
    }
    reflection_scope scope = {.reflection = self->sides[side]};
    value_reader reader = {
        {read_scalar_value, pass_record_by, read_list_value, self->job, &scope, 0, {0}, NULL}, row, value};
    ushi_visit_fields(&reader.visit, (const field[]){*outer, {0}}, record);
}

/* Such as "max vertices 64" or "no max vertices". */
static const char *describe_value(differ *self, const char *key, const field_value *value) {
    char *words = (char *)ushi_keep_format(self->scratch, "%s%s%.*s", value->count ? "" : "no ", key,
                                           (int)value->length, value->words);
    for (size_t i = 0; words[i] && i < strlen(key) + (value->count ? 0 : 3); i++)
        words[i] = (char)(words[i] == '_' ? ' ' : words[i]);
    return words;
}

/* ---- Judging ---- */

static bool exceeds_on_an_axis(const field_value *a, const field_value *b) {
    return a->numbers[0] > b->numbers[0] || a->numbers[1] > b->numbers[1] || a->numbers[2] > b->numbers[2];
}

static bool rule_breaks(const differ *self, topic about, change_rule rule, const field_value values[2]) {
    bool is_vulkan = !is_direct3d(self, NEW);
    switch (rule) {
    case RULE_GAINS: return values[NEW].count;
    case RULE_LOSES: return values[OLD].count;
    case RULE_SHRINKS: return exceeds_on_an_axis(&values[OLD], &values[NEW]);
    case RULE_IN_VULKAN: return is_vulkan;
    case RULE_SHARED_LIMIT:
        return values[NEW].numbers[0] >
               MAX(values[OLD].numbers[0],
                   (uint64_t)(is_vulkan ? VULKAN_SHARED_MEMORY : DIRECT3D_SHARED_MEMORY));
    case RULE_LINKS: return about.reason;
    default: return true;
    }
}

static bool is_for_the_walk(const differ *self, change_mark mark) {
    return mark.effect >= EFFECT_COMPATIBLE && mark.rule < FIRST_DELEGATED_RULE &&
           (mark.condition != COMPARE_IF_CODE || both_have_code(self));
}

static void judge_values(differ *self, topic about, const char *key, change_mark mark,
                         const field_value values[2]) {
    if ((values[OLD].count == values[NEW].count && values[OLD].hash == values[NEW].hash) ||
        (mark.condition == COMPARE_IF_RECORDED && !(values[OLD].count && values[NEW].count)))
        return;
    ushi_note_change(self, about, strcmp(key, "name") == 0 ? USH_CHANGE_RENAMED : USH_CHANGE_ALTERED,
                     mark.effect == EFFECT_BREAKS && rule_breaks(self, about, mark.rule, values),
                     describe_value(self, key, &values[OLD]), describe_value(self, key, &values[NEW]));
}

/* ---- The walk ---- */

static void diff_value(differ *self, topic about, const field *outer, const field *row,
                       const void *const records[2]) {
    field_value values[2];
    change_mark mark = row->mark;
    mark.condition = MAX(mark.condition, outer->mark.condition);
    for (int side = OLD; side <= NEW; side++)
        read_field_value(self, side, outer, row, records[side], &values[side]);
    judge_values(self, about, row->key, mark, values);
}

static void diff_flags(differ *self, topic about, const field *row, const void *const records[2]) {
    uint32_t before = FIELD_VALUE(uint32_t, row, records[OLD]),
             after = FIELD_VALUE(uint32_t, row, records[NEW]);
    for (const flag_mark *bit = row->flag_marks; before != after && bit->flag; bit++)
        if ((before ^ after) & bit->flag && is_for_the_walk(self, bit->mark))
            judge_values(
                self, about, row->name_of(bit->flag), bit->mark,
                (field_value[]){{.count = !!(before & bit->flag)}, {.count = !!(after & bit->flag)}});
}

/* Either may be NULL. */
static void diff_optional(differ *self, topic about, const field *row, const void *before,
                          const void *after) {
    if (before && after)
        ushi_diff_fields(self, about, row->fields, before, after);
    else if (before || after)
        ushi_note_unmatched(
            self, about, before ? OLD : NEW, row->mark.effect == EFFECT_BREAKS,
            row->kind == ROW_RECORDS ? ushi_keep_format(self->scratch, "one of its %s", row->key) : row->key);
}

static void diff_in_order(differ *self, topic about, const field *row, const void *const records[2]) {
    uint32_t counts[] = {list_length(row, records[OLD]), list_length(row, records[NEW])};
    for (uint32_t i = 0; i < MAX(counts[OLD], counts[NEW]) && !self->job->status; i++) {
        const void *items[2];
        for (int side = OLD; side <= NEW; side++)
            items[side] = i < counts[side] ? FIELD_VALUE(const void *const *, row, records[side])[i] : NULL;
        topic item = inside(self, about, ushi_keep_format(self->scratch, "%s[%u]", row->key, i));
        diff_optional(self, item, row, items[OLD], items[NEW]);
    }
}

static void diff_field(differ *self, topic about, const field *row, const void *const records[2]) {
    if (row->mark.rule == RULE_WHOLE_TYPE) {
        ushi_diff_types(self, about, FIELD_VALUE(const ush_type *, row, records[OLD]),
                        FIELD_VALUE(const ush_type *, row, records[NEW]), ALL_USED);
    } else if (row->mark.rule == RULE_PASSED_TYPE) {
        ushi_diff_passed_types(self, about, FIELD_VALUE(const ush_type *, row, records[OLD]),
                               FIELD_VALUE(const ush_type *, row, records[NEW]));
    } else if (row->kind == ROW_FLAGS) {
        diff_flags(self, about, row, records);
    } else if (row->kind == ROW_RECORD || row->kind == ROW_INLINE) {
        diff_optional(self, about, row, FIELD_VALUE(const void *, row, records[OLD]),
                      FIELD_VALUE(const void *, row, records[NEW]));
    } else if (row->kind == ROW_NESTED) {
        ushi_diff_fields(self, inside(self, about, row->key), row->fields,
                         (const char *)records[OLD] + row->offset, (const char *)records[NEW] + row->offset);
    } else if (row->kind == ROW_RECORDS) {
        diff_in_order(self, about, row, records);
    } else if (row->kind == ROW_COMPUTED && row->fields) {
        for (const field *inner = row->fields; inner->kind; inner++)
            if (is_for_the_walk(self, inner->mark))
                diff_value(self, about, row, inner, records);
    } else {
        diff_value(self, about, row, row, records);
    }
}

void ushi_diff_fields(differ *self, topic about, const field *fields, const void *before, const void *after) {
    for (const field *row = fields; row->kind; row++)
        if (is_for_the_walk(self, row->mark))
            diff_field(self, about, row, (const void *const[]){before, after});
}
