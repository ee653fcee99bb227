/* Declares a struct, with every byte accounted for.
 *
 * Members whose C types overlap go in a nameless union, so each keeps its own name and offset. Direct3D makes
 * that common: it packs a member into the padding of an array's last element, or a matrix's last vector. */
#include "pipeline/header/header.h"

enum { INDENT = 4 };

typedef struct struct_writer {
    header_writer *header;
    text *out;
    c_type *type;
    name_scope members;
    const c_field **declared; /* The fields that the struct declares, by offset. */
    uint32_t declared_count;
} struct_writer;

/* Declared fields that overlap, or one that stands alone. */
typedef struct cluster {
    uint32_t first, past_last;
    uint64_t start, end;
    uint32_t alignment;
} cluster;

static uint64_t end_of(const c_field *field) {
    return field->member->offset + field->type->size;
}

/* It is empty if `first` is past the last field. */
static cluster cluster_at(const struct_writer *self, uint32_t first) {
    cluster found = {.first = first, .past_last = first};
    for (; found.past_last < self->declared_count; found.past_last++) {
        const c_field *field = self->declared[found.past_last];
        if (found.past_last == first)
            found.start = field->member->offset;
        else if (field->member->offset >= found.end)
            break;
        found.end = MAX(found.end, end_of(field));
        found.alignment = MAX(found.alignment, field->type->alignment);
    }
    return found;
}

/* ---- Names ---- */

/* Names that are good as they stand come first, so that no other takes their place. */
static void name_fields(struct_writer *self) {
    namer *names = &self->header->names;
    c_field *fields = self->type->fields;
    for (uint32_t i = 0; i < self->type->field_count; i++) {
        const char *given = fields[i].member->name, *clean = ushi_clean_name(names, given);
        if (!*clean)
            clean = ushi_numbered_name(names, "member", fields[i].index);
        else if (is_digit(*clean))
            clean = ushi_join_names(names, "member", clean);
        else if (strcmp(given, clean) == 0 && ushi_claim_exactly(names, &self->members, clean))
            fields[i].declared_name = clean;
        fields[i].name = clean;
    }
    for (uint32_t i = 0; i < self->type->field_count; i++) {
        c_field *field = &fields[i];
        if (!field->declared_name)
            field->declared_name = field->name = ushi_claim_name(names, &self->members, field->name);
        if (field->role == FIELD_IN_WORD)
            field->declared_name = field[-1].declared_name;
        else if (field->role == FIELD_DECLARED && field->member->bit_width)
            field->declared_name = ushi_claim_name(names, &self->members, "bits");
        if (field->role == FIELD_DECLARED)
            self->declared[self->declared_count++] = field;
    }
}

/* ---- Alignment ---- */

static uint32_t packing_for(uint32_t packing, uint64_t position, uint32_t alignment) {
    while (position & (MIN(packing, alignment) - 1))
        packing /= 2;
    return packing;
}

/* The largest alignment, up to the natural one, at which a compiler adds no padding of its own. */
static uint32_t find_packing(const struct_writer *self, uint32_t natural) {
    uint32_t packing = packing_for(natural, self->type->size, natural);
    for (uint32_t i = 0; i < self->declared_count; i++)
        packing = packing_for(packing, self->declared[i]->member->offset, self->declared[i]->type->alignment);
    for (cluster at = cluster_at(self, 0); at.alignment; at = cluster_at(self, at.past_last))
        packing = packing_for(packing, at.start | at.end, at.alignment);
    return packing;
}

/* ---- The body ---- */

static void write_padding(struct_writer *self, uint64_t from, uint64_t to, unsigned depth) {
    if (from >= to)
        return;
    ushi_text_spaces(self->out, (size_t)depth * INDENT);
    ushi_text_format(self->out, "uint8_t %s[%u];\n",
                     ushi_claim_name(&self->header->names, &self->members, "padding"), (unsigned)(to - from));
}

static void write_field(struct_writer *self, const c_field *field, unsigned depth) {
    const c_type *type = field->type;
    bool is_signed_word = field->member->bit_width && !type->fields && starts_with(type->base, "int");
    ushi_text_spaces(self->out, (size_t)depth * INDENT);
    ushi_text_format(self->out, "%s%s %s%s", is_signed_word ? "u" : "", type->base, field->declared_name,
                     type->dimensions);
    if (field->member->bit_width)
        TEXT_LITERAL(self->out, "; /* bit fields: see below */\n");
    else
        ushi_end_declaration(self->header, type);
}

/* Writes the fields from `first` on that follow one another, and gives the one that does not. */
static uint32_t write_alternative(struct_writer *self, cluster group, uint32_t first) {
    const c_field **fields = self->declared;
    uint32_t past_last = first + 1;
    while (past_last < group.past_last && fields[past_last]->member->offset >= end_of(fields[past_last - 1]))
        past_last++;
    if (past_last == first + 1 && fields[first]->member->offset == group.start) {
        write_field(self, fields[first], 2);
        return past_last;
    }
    TEXT_LITERAL(self->out, "        UNSHADE_NAMELESS struct {\n");
    for (uint32_t i = first; i < past_last; i++) {
        write_padding(self, i == first ? group.start : end_of(fields[i - 1]), fields[i]->member->offset, 3);
        write_field(self, fields[i], 3);
    }
    TEXT_LITERAL(self->out, "        };\n");
    return past_last;
}

static void write_union(struct_writer *self, cluster group) {
    ushi_text_format(
        self->out, "    UNSHADE_NAMELESS union { /* Assigning all of %s also overwrites %s. */\n",
        self->declared[group.first]->declared_name, self->declared[group.first + 1]->declared_name);
    for (uint32_t i = group.first; i < group.past_last;)
        i = write_alternative(self, group, i);
    TEXT_LITERAL(self->out, "    };\n");
}

static void write_body(struct_writer *self) {
    uint64_t end = 0;
    for (cluster at = cluster_at(self, 0); at.alignment; at = cluster_at(self, at.past_last)) {
        write_padding(self, end, at.start, 1);
        if (at.past_last - at.first > 1)
            write_union(self, at);
        else
            write_field(self, self->declared[at.first], 1);
        end = at.end;
    }
    write_padding(self, end, self->type->size, 1);
}

static void allow_nameless_structs(header_writer *header) {
    if (!header->has_nameless_structs)
        text_string(&header->out,
                    "\n/* C11 has nameless structs, and C++ compilers take them as an extension. */\n"
                    "#if defined(__GNUC__) || defined(__clang__)\n"
                    "#define UNSHADE_NAMELESS __extension__\n"
                    "#else\n"
                    "#define UNSHADE_NAMELESS\n"
                    "#endif\n"
                    "#ifdef _MSC_VER\n"
                    "#pragma warning(push)\n"
                    "#pragma warning(disable : 4201)\n"
                    "#endif\n");
    header->has_nameless_structs = true;
}

static void write_definition(struct_writer *self) {
    c_type *type = self->type;
    uint32_t natural = 1;
    for (cluster at = cluster_at(self, 0); at.alignment; at = cluster_at(self, at.past_last)) {
        natural = MAX(natural, at.alignment);
        if (at.past_last - at.first > 1)
            allow_nameless_structs(self->header);
    }
    type->alignment = find_packing(self, natural);
    if (type->alignment < natural)
        ushi_text_format(self->out, "\n#pragma pack(push, %u)", type->alignment);
    ushi_text_format(self->out, "\ntypedef struct %s {\n", type->base);
    write_body(self);
    ushi_text_format(self->out, "} %s;\n%s", type->base,
                     type->alignment < natural ? "#pragma pack(pop)\n" : "");
    for (uint32_t i = 0; i < self->declared_count; i++)
        ushi_text_format(self->out, "static_assert(offsetof(%s, %s) == %u, \"wrong offset\");\n", type->base,
                         self->declared[i]->declared_name, self->declared[i]->member->offset);
    ushi_write_size_assertion(self->header, type->base, type->size);
}

/* ---- What the body cannot say ---- */

static const char *why_left_out(const c_field *field) {
    const ush_type *source = field->member->type;
    const c_type *element = field->type->element;
    if (field->member->offset == USH_NONE || source->kind == USH_TYPE_OPAQUE ||
        (element && source->array_stride == USH_NONE) ||
        (source->kind == USH_TYPE_MATRIX && source->matrix_stride == USH_NONE))
        return "has no stated layout";
    if (element && !source->length)
        return "is a runtime array";
    if (element && source->length == USH_NONE)
        return "has a length that is not known";
    if (element && element->size > source->array_stride)
        return "has elements that overlap";
    return field->member->offset + MAX(source->size, field->type->size) > LARGEST_C_OBJECT ||
                   source->size > LARGEST_C_OBJECT
               ? "reaches past the largest size that C allows everywhere"
               : "holds nothing of a fixed size";
}

static void write_left_out(header_writer *header, const c_field *field, const char *stem, const char *group) {
    const ush_type *source = field->member->type;
    ushi_write_constant(header, group, CONSTANT_OFFSET, field->member->offset);
    if (!field->type->element) {
        ushi_write_typedef(header, field->type, stem, USH_NONE);
        return;
    }
    ushi_write_constant(header, group, CONSTANT_STRIDE, source->array_stride);
    ushi_write_constant(header, group, CONSTANT_LENGTH, source->length ? source->length : USH_NONE);
    ushi_write_typedef(header, field->type->element, stem, source->array_stride);
}

static void write_notes(struct_writer *self, const c_field *field) {
    header_writer *header = self->header;
    const ush_member *member = field->member;
    const char *stem = ushi_join_names(&header->names, self->type->stem, field->name);
    const char *group = ushi_claim_constants(header, &header->constant_stems, stem);
    ushi_text_format(self->out, "\n/* %s.%s ", self->type->base, field->name);
    if (field->role == FIELD_LEFT_OUT) {
        ushi_text_format(self->out, "%s. */\n", why_left_out(field));
        write_left_out(header, field, stem, group);
    } else {
        ushi_text_format(self->out, "is (%s & MASK) >> SHIFT%s. */\n", field->declared_name,
                         member->type->scalar == USH_SCALAR_INT ? ", with a sign" : "");
    }
    if (member->bit_width) {
        ushi_write_constant(header, group, CONSTANT_SHIFT, member->bit_offset);
        ushi_write_constant(header, group, CONSTANT_MASK,
                            UINT64_MAX >> (64 - member->bit_width) << member->bit_offset);
    }
}

void ushi_write_struct(header_writer *self, c_type *type) {
    struct_writer writer = {.header = self, .out = &self->out, .type = type};
    /* C++ forbids a member to share a name with its struct, or with a type that the struct uses. */
    writer.members.outer = &self->type_names;
    writer.declared = ARENA_ARRAY(&self->job->scratch, const c_field *, type->field_count);
    if (!writer.declared)
        return;
    name_fields(&writer);
    if (type->size)
        write_definition(&writer);
    else
        ushi_text_format(&self->out, "\ntypedef struct %s %s; /* It has no member that C can declare. */\n",
                         type->base, type->base);
    for (uint32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].role == FIELD_LEFT_OUT || type->fields[i].member->bit_width)
            write_notes(&writer, &type->fields[i]);
}
