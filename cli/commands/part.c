#include "present/part.h"

#include "io/message.h"
#include "options/limit.h"

#include <ctype.h>
#include <string.h>

enum { BYTES_A_LINE = 16, BUDGET_FOR_A_BYTE = 64 };

/* A request whose first operand was a part's name. */
typedef struct named_request {
    request asked; /* First, so that a task's `asked` leads here. */
    const char *name;
} named_request;

static ush_status open_container(const ush_shader *shader, ush_container *container, ush_error *error) {
    if (ush_shader_format(shader) == USH_FORMAT_SPIRV)
        return set_error(error, USH_ERROR_FORMAT, "SPIR-V has no parts; 'unshade info' lists its sections");
    return ush_container_open(ush_shader_data(shader), ush_shader_size(shader), container, error);
}

static void set_part(json_t *object, const ush_part *part) {
    set_string(object, "name", part->name);
    set_number(object, "offset", part->offset);
    set_number(object, "size", part->size);
    set_string(object, "description", ush_part_description(part->name));
}

static void put_file_name(task *work, const char *prefix) {
    if (work->is_one_of_several) {
        put_string(work->out, prefix);
        put_styled(work->out, work->file, STYLE_STRONG, work->color);
        put_string(work->out, "\n");
    }
}

static void put_part_table(task *work, const ush_container *container) {
    static const column columns[] = {{"Part", STYLE_ACCENT, false},
                                     {"Offset", STYLE_PLAIN, true},
                                     {"Bytes", STYLE_PLAIN, true},
                                     {"Contents", STYLE_PLAIN, false}};
    table *rows = &work->rows;
    ush_part part;
    table_begin(rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; ush_container_part(container, i, &part); i++) {
        table_text(rows, part.name);
        table_hex(rows, part.offset);
        table_amount(rows, part.size);
        table_text(rows, ush_part_description(part.name));
    }
    put_file_name(work, "");
    put_table(work->out, rows, work->is_one_of_several ? 2 : 0, work->color);
}

static ush_status list_parts(task *work, ush_error *error) {
    ush_container container = {0};
    ush_part part;
    if (open_container(work->shader, &container, error))
        return error->status;
    if (!work->wants_json) {
        put_part_table(work, &container);
        return USH_OK;
    }
    json_t *record = new_record(work->file, ush_shader_format(work->shader)),
           *parts = set_array(record, "parts");
    for (uint32_t i = 0; ush_container_part(&container, i, &part); i++)
        set_part(append_object(parts), &part);
    put_record(work->out, record, work->on_terminal);
    return USH_OK;
}

static bool differs_only_in_case(const char *a, const char *b) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;
    return *a == *b;
}

static ush_status refuse_name(const ush_container *container, const char *problem, const char *name,
                              ush_error *error) {
    enum { ROOM_FOR_ONE_MORE = 32 };
    ush_buffer message = {0};
    ush_part part;
    put_string(&message, problem);
    put_escaped(&message, name);
    put_string(&message, container->part_count ? "; the parts are" : "; there are no parts");
    uint32_t i = 0;
    for (;
         message.size + ROOM_FOR_ONE_MORE < sizeof error->message && ush_container_part(container, i, &part);
         i++) {
        put_string(&message, i ? ", " : " ");
        put_escaped(&message, part.name);
    }
    put_string(&message, i < container->part_count ? " and more" : "");
    set_error(error, USH_ERROR_NOT_FOUND, message.data);
    ush_buffer_free(&message);
    return USH_ERROR_NOT_FOUND;
}

ush_status find_part(const ush_shader *shader, const char *name, ush_part *found, ush_error *error) {
    ush_container container = {0};
    if (open_container(shader, &container, error))
        return error->status;
    ush_part part;
    if (ush_container_find(&container, name, found))
        return USH_OK;
    for (uint32_t i = 0; ush_container_part(&container, i, &part); i++) {
        if (!differs_only_in_case(name, part.name))
            continue;
        if (found->data && strcmp(found->name, part.name) != 0)
            return refuse_name(&container, "letter case decides between the parts named ", name, error);
        if (!found->data)
            *found = part;
    }
    return found->data ? USH_OK : refuse_name(&container, "no part is named ", name, error);
}

static void put_hex_dump(ush_buffer *out, const ush_part *part) {
    for (size_t start = 0; start < part->size; start += BYTES_A_LINE) {
        size_t count = part->size - start < BYTES_A_LINE ? part->size - start : BYTES_A_LINE;
        put_format(out, "%08zx ", start);
        for (size_t i = 0; i < BYTES_A_LINE; i++) {
            put_spaces(out, i < count ? 1 : 3);
            if (i < count)
                put_hex_bytes(out, part->data + start + i, 1);
        }
        put_string(out, "  |");
        for (const uint8_t *byte = part->data + start; byte < part->data + start + count; byte++)
            put_bytes(out, *byte >= ' ' && *byte <= '~' ? (const char *)byte : ".", 1);
        put_string(out, "|\n");
    }
}

/* `record` has one key, or none for a part that is shown as bytes. */
static void put_part(task *work, const ush_part *part, json_t *record) {
    json_t *only = json_object_iter_value(json_object_iter(record));
    put_file_name(work, json_object_get(only, "hlsl") ? "// " : "");
    size_t before = work->out->size;
    if (only)
        put_description(work, json_is_object(only) ? only : record, 0);
    else
        put_hex_dump(work->out, part);
    put_string(work->out, work->out->size == before ? "(empty)\n" : "");
}

/* A large part gets up to twice a small one's. */
static uint64_t budget_for(const ush_part *part) {
    uint64_t base = description_budget(), extra = (uint64_t)part->size * BUDGET_FOR_A_BYTE;
    return base + (extra < base ? extra : base);
}

static ush_status show_contents(task *work, const ush_part *part, const ush_part_contents *contents,
                                ush_error *error) {
    describer self = {
        .context = work->context, .bytes_left = budget_for(part), .is_for_tables = !work->wants_json};
    json_t *record =
        work->wants_json ? new_record(work->file, ush_shader_format(work->shader)) : json_object();
    if (work->wants_json)
        set_part(record, part);
    if (!describe_contents(&self, record, contents) && work->wants_json)
        set_hex(&self, record, "bytes", part->data, part->size);
    *error = self.error;
    if (self.is_over_budget)
        refuse_at_limit(error, "written out, the part's records need more than", LIMIT_MEMORY);
    else if (!error->status && work->wants_json)
        put_record(work->out, json_incref(record), work->on_terminal);
    else if (!error->status)
        put_part(work, part, record);
    json_decref(record);
    return error->status;
}

static ush_status show_part(task *work, ush_error *error) {
    ush_container container = {0};
    ush_part part = {0};
    const ush_part_contents *contents;
    if (open_container(work->shader, &container, error) ||
        find_part(work->shader, ((const named_request *)work->asked)->name, &part, error) ||
        ush_part_read(work->context, &container, &part, &contents, error))
        return error->status;
    ush_status status = show_contents(work, &part, contents, error);
    ush_part_contents_free(contents);
    return status;
}

static int run_list(const request *asked, const char *const *operands) {
    (void)operands;
    return run_batch(asked, &(batch_steps){.process = list_parts, .separates_files = true});
}

static int run_show(const request *asked, const char *const *operands) {
    named_request named = {*asked, operands[0]};
    if (!(asked->switches & SWITCH_JSON))
        prepare_json();
    return run_batch(&named.asked, &(batch_steps){.process = show_part, .separates_files = true});
}

static const verb verbs[] = {
    {"list", "FILE|FOLDER...", "Print each part's name, offset, size and purpose", 0,
     SWITCH_JSON | SWITCH_SKIP_FOREIGN, run_list},
    {"show", "PART FILE|FOLDER...", "Print what a part holds", 1, SWITCH_JSON | SWITCH_SKIP_FOREIGN,
     run_show},
    {"get", "PART FILE -o OUT", "Write a part's bytes", 1, 0, run_part_get},
    {"set", "PART DATA FILE -o OUT", "Replace or add a part, from the file DATA", 2, SWITCH_IN_PLACE,
     run_part_set},
    {"remove", "PART FILE -o OUT", "Remove a part", 1, SWITCH_IN_PLACE, run_part_remove},
    {0},
};

static int run_verb(const request *asked, const verb *chosen) {
    static const char *const needs[] = {"part %s needs a file", "part %s needs a part's name and a file",
                                        "part %s needs a part's name, a file of data, and a container"};
    size_t used = 1 + chosen->operand_count;
    uint32_t stray = asked->switches & ~(chosen->switches | SWITCH_FORCE);
    if (asked->file_count + (asked->list_path != NULL) <= used)
        return usage_error(asked->command, needs[chosen->operand_count], chosen->name);
    if (stray)
        return usage_error(asked->command,
                           stray & SWITCH_IN_PLACE ? "part %s does not take --in-place"

                                                   : "part %s takes neither --json nor --skip-foreign",
                           chosen->name);
    request rest = *asked;
    rest.files += used;
    rest.file_count -= used;
    return chosen->run(&rest, asked->files + 1);
}

static int run(const request *asked) {
    if (!asked->file_count)
        return usage_error(asked->command, "part needs list, show, get, set or remove", NULL);
    for (const verb *each = verbs; each->name; each++)
        if (strcmp(asked->files[0], each->name) == 0)
            return run_verb(asked, each);
    return usage_error(asked->command, "part takes list, show, get, set or remove, not '%s'",
                       asked->files[0]);
}

static const example examples[] = {
    {"See which parts there are", "part list shader.dxil"},
    {"Print the root signature as HLSL", "part show RTS0 rooted.dxil"},
    {"Take out the program", "part get DXIL shader.dxil -o program.bin"},
    {"Attach private data", "part set PRIV notes.txt shader.dxil -o tagged.dxil"},
    {"Remove the root signature", "part remove RTS0 --in-place rooted.dxil"},
    {0},
};

const command part_command = {
    .name = "part",
    .verbs = verbs,
    .summary = "List, show, get, set or remove a container's parts",
    .description = "PART is a name such as PSV0 or RDAT. show prints it as tables, as HLSL for a root\n"
                   "signature, or in hexadecimal if its layout is not known. To set RTS0, DATA may be\n"
                   "a container. set and remove sign the result, and take any number of files with\n"
                   "--in-place.",
    .examples = examples,
    .option_groups = (const option_row *const[]){json_options, output_options, in_place_options,
                                                 name_list_options, batch_options, array_options,
                                                 color_options, limit_options, help_options, NULL},
    .run = run,
};
