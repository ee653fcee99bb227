/* ush_join_debug_file: checks that a file describes the shader, and makes one container of the two. */
#include "api/open/shader.h"
#include "container/describe.h"
#include "container/digest.h"
#include "container/parts/definitions.h"
#include "container/program.h"
#include "container/writer.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"

#define ANOTHER_SHADER "the debug file belongs to another shader: "

const uint8_t *ush_shader_debug_hash(const ush_shader *shader) {
    return shader && is_container(shader) ? ushi_container_shader_hash(&shader->box) : NULL;
}

const char *ush_shader_debug_name(const ush_shader *shader) {
    return shader && is_container(shader) ? ushi_container_debug_name(&shader->box) : NULL;
}

ush_status ush_pdb_code_size(ush_context *context, const ush_shader *file, uint32_t *size, ush_error *error) {
    uint32_t (*const read_size)(job * work, view pdb) = IF_DXBC(ushi_dxbc_pdb_code_size);
    job work;
    ushi_job_begin(&work, context, error);
    *size = read_size && file && is_pdb_from_fxc(file) ? read_size(&work, file->bytes) : 0;
    return ushi_job_end(&work);
}

/* ---- The joined container ---- */

static size_t put_part(uint8_t *bytes, size_t at, uint32_t index, const char *name, view part) {
    store32(bytes + CONTAINER_HEADER_SIZE + (size_t)index * 4, (uint32_t)at);
    memcpy(bytes + at, name, 4);
    store32(bytes + at + 4, (uint32_t)part.size);
    memcpy(bytes + at + PART_HEADER_SIZE, part.data, part.size);
    return at + PART_HEADER_SIZE + part.size;
}

/* The shader's parts keep their offsets, so that messages still point into its file. Only those that the
 * longer directory would cover move to the end. */
static bool append_parts(job *work, const container *box, const part_list *added, view *joined) {
    uint32_t count = box->part_count + added->count;
    size_t directory_end = CONTAINER_HEADER_SIZE + (size_t)count * 4,
           at = MAX(box->bytes.size, directory_end);
    const uint8_t *first_kept = box->bytes.data + MIN(directory_end + PART_HEADER_SIZE, box->bytes.size);
    uint64_t size = at;
    for (uint32_t i = 0; i < count; i++) {
        bool is_own = i < box->part_count;
        view part = is_own ? container_part(box, i) : added->items[i - box->part_count].bytes;
        size += !is_own || part.data <= first_kept ? PART_HEADER_SIZE + (uint64_t)part.size : 0;
    }
    if (size > UINT32_MAX)
        return OVER_LIMIT(work, USH_LIMIT_FIXED, USH_NO_OFFSET,
                          "the shader and its debug file together pass the limit of 4 GiB");
    uint8_t *bytes = arena_zeroed(&work->scratch, size);
    if (!bytes)
        return false;
    memcpy(bytes, box->bytes.data, box->bytes.size);
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        at = part.data <= first_kept ? put_part(bytes, at, i, part_name(part), part) : at;
    }
    for (uint32_t i = 0; i < added->count; i++)
        at = put_part(bytes, at, box->part_count + i, added->items[i].name, added->items[i].bytes);
    store32(bytes + CONTAINER_SIZE_AT, (uint32_t)size);
    store32(bytes + CONTAINER_PART_COUNT_AT, count);
    *joined = (view){bytes, (size_t)size, box->bytes.origin};
    return true;
}

/* Adds those of the file's parts that are among `names`, and that the shader lacks. */
static bool take_parts(job *work, const container *own, const container *file, const char *names,
                       part_list *added) {
    for (;; names += 5) {
        view part = ushi_container_find(file, names);
        if (part.data && !ushi_container_find(own, names).data && !ushi_parts_set(work, added, names, part))
            return false;
        if (!names[4])
            return true;
    }
}

/* ---- Checks ---- */

/* The file is read in a job of its own, since an error's offset there is not one in the shader. */
static bool refuse_file(job *work, const ush_error *fault) {
    if (fault->status == USH_ERROR_LIMIT || fault->status == USH_ERROR_MEMORY)
        return ushi_fail_as(work, fault);
    if (fault->status == USH_ERROR_INCONSISTENT)
        return FAIL(work, fault->status, USH_NO_OFFSET, ANOTHER_SHADER "%s", fault->message);
    /* USH_ERROR_FORMAT would say that the shader is not one. */
    return MALFORMED(work, USH_NO_OFFSET, "cannot read the debug file: %s", fault->message);
}

/* Each holds the reflection part of a joined container against its code. */
static bool (*const checkers[FORMAT_COUNT])(job *work, view bytes, bool is_same_code) = {
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_check_joined),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_check_joined),
};

/* The part is checked even if the shader has its own, so that a wrong file is never accepted. */
static bool check_part(job *work, const ush_shader *shader, const char *name, view part, bool is_same_code) {
    job check;
    ush_error fault;
    part_list parts = {0};
    view trial;
    ush_context_options quiet = *work->options;
    quiet.warn = NULL;
    ushi_job_begin_within(&check, work, &quiet, &fault);
    if (ushi_parts_list(&check, &shader->box, &parts) && ushi_parts_set(&check, &parts, name, part) &&
        ushi_container_write(&check, &parts, &trial))
        checkers[shader->format](&check, trial, is_same_code);
    if (!ushi_job_end(&check))
        return true;
    /* The damage may be the shader's, and then its own error comes first. */
    if (fault.status != USH_ERROR_INCONSISTENT)
        ush_reflection_free(ushi_shader_reflect(work, shader, NULL));
    return refuse_file(work, &fault);
}

static bool add_checked_part(job *work, const ush_shader *shader, const char *name, view part,
                             bool is_same_code, part_list *added) {
    return check_part(work, shader, name, part, is_same_code) &&
           (ushi_container_find(&shader->box, name).data || ushi_parts_set(work, added, name, part));
}

static bool lacks_debug_data(job *work) {
    return FAIL(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "the debug file holds no reflection or debug data");
}

/* ---- DXIL ---- */

static bool compare_hashes(job *work, const container *own, const container *file, bool *are_equal) {
    const uint8_t *ours = ushi_container_shader_hash(own), *theirs = ushi_container_shader_hash(file);
    *are_equal = ours && theirs && memcmp(ours, theirs, CONTAINER_DIGEST_SIZE) == 0;
    if (ours && theirs && !*are_equal)
        return FAIL(work, USH_ERROR_INCONSISTENT, USH_NO_OFFSET,
                    ANOTHER_SHADER
                    "its hash starts with %02x%02x%02x%02x, and the shader's with %02x%02x%02x%02x",
                    theirs[0], theirs[1], theirs[2], theirs[3], ours[0], ours[1], ours[2], ours[3]);
    /* A shader that has lost HASH can still be proved, since the usual hash is of the bitcode. */
    view code = ushi_container_find(own, "DXIL");
    program_part program;
    if (!ours && theirs && code.data && ushi_program_open(work, code, &program)) {
        uint8_t computed[CONTAINER_DIGEST_SIZE];
        ushi_md5(program.bitcode, computed);
        *are_equal = memcmp(computed, theirs, sizeof computed) == 0;
    }
    view twin = ushi_container_find(file, "DXIL");
    if (!*are_equal && code.data && twin.data)
        *are_equal = same_part_bytes(code, twin);
    return !work->status;
}

static bool take_dxil_parts(job *work, const ush_shader *shader, const ush_shader *file, part_list *added) {
    view debug = ushi_container_find(&file->box, "ILDB"), described = ushi_container_find(&file->box, "STAT");
    described = described.data ? described : debug;
    /* `part get STAT` writes a bare program, which opens as code. */
    if (!described.data && file->box.part_count == 1)
        described = container_part(&file->box, 0);
    bool is_same_code;
    if (!compare_hashes(work, &shader->box, &file->box, &is_same_code))
        return false;
    if (!described.data)
        return lacks_debug_data(work);
    if (!add_checked_part(work, shader, "STAT", described, is_same_code, added))
        return false;
    /* A listing shows the debug program in place of the code, so the two must be known to be the same. */
    if (debug.data && !is_same_code)
        ushi_warn(work, USH_NO_OFFSET,
                  "no hash ties the debug file to the shader, so its debug program is left out");
    return take_parts(work, &shader->box, &file->box, is_same_code ? "ILDB SRCI PDBI" : "SRCI PDBI", added);
}

/* ---- Shader Model 4 and 5 ---- */

static bool take_dxbc_parts(job *work, const ush_shader *shader, const ush_shader *file, part_list *added) {
    view code = ushi_container_token_program(&file->box),
         definitions = ushi_container_find(&file->box, "RDEF");
    if (code.data && !same_part_bytes(code, ushi_container_token_program(&shader->box)))
        return FAIL(work, USH_ERROR_INCONSISTENT, USH_NO_OFFSET, ANOTHER_SHADER "its code differs");
    bool has_lines =
        ushi_container_find(&file->box, "SPDB").data || ushi_container_find(&file->box, "SDBG").data;
    if (!definitions.data && !(code.data && has_lines))
        return lacks_debug_data(work);
    return (!definitions.data ||
            add_checked_part(work, shader, "RDEF", definitions, code.data != NULL, added)) &&
           (!code.data || take_parts(work, &shader->box, &file->box, "STAT SPDB SDBG", added));
}

static bool take_fxc_pdb(job *work, const ush_shader *shader, view pdb, part_list *added) {
    bool (*const match)(job * work, const container *box, view pdb, ush_error *fault) =
        IF_DXBC(ushi_dxbc_match_pdb);
    ush_error fault;
    if (!match || shader->format != USH_FORMAT_DXBC)
        return FAIL(work, USH_ERROR_INCONSISTENT, USH_NO_OFFSET,
                    ANOTHER_SHADER "it is a PDB from fxc, and the shader is %s",
                    ush_format_traits_of(shader->format)->title);
    if (!match(work, &shader->box, pdb, &fault))
        return !work->status && refuse_file(work, &fault);
    return ushi_container_find(&shader->box, "SPDB").data || ushi_parts_set(work, added, "SPDB", pdb);
}

/* ---- Either ---- */

static bool take_file_parts(job *work, const ush_shader *shader, const ush_shader *file, part_list *added) {
    if (is_pdb_from_fxc(file))
        return take_fxc_pdb(work, shader, file->bytes, added);
    if (file->format != shader->format)
        return FAIL(work, USH_ERROR_INCONSISTENT, USH_NO_OFFSET, ANOTHER_SHADER "it is not %s",
                    ush_format_traits_of(shader->format)->title);
    return (shader->format == USH_FORMAT_DXIL ? take_dxil_parts : take_dxbc_parts)(work, shader, file, added);
}

static void keep_joined(job *work, ush_shader *shader, const part_list *added) {
    view joined;
    void *kept = append_parts(work, &shader->box, added, &joined)
                     ? arena_alloc(ushi_result_reopen(work, shader), joined.size)
                     : NULL;
    if (kept)
        shader->joined = (view){memcpy(kept, joined.data, joined.size), joined.size, joined.origin};
}

static void join(job *work, ush_shader *shader, const void *data, size_t size) {
    job opening;
    ush_error fault;
    part_list added = {0};
    ushi_job_begin_within(&opening, work, work->options, &fault);
    ush_shader *file = ushi_shader_open(&opening, data, size, NULL);
    ushi_job_end(&opening);
    /* RDEF has no magic number, so it is tried last. */
    view bare = {data, size, 0};
    bool is_definitions = fault.status == USH_ERROR_FORMAT && shader->format == USH_FORMAT_DXBC &&
                          ushi_definitions_shader_kind(bare) != USH_NONE;
    if (file             ? take_file_parts(work, shader, file, &added)
        : is_definitions ? add_checked_part(work, shader, "RDEF", bare, false, &added)
                         : refuse_file(work, &fault))
        keep_joined(work, shader, &added);
    ush_close(file);
}

ush_status ush_join_debug_file(ush_context *context, ush_shader *shader, const void *data, size_t size,
                               ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    if (!ushi_require_one_program(&work, shader, "join a debug file to"))
        return ushi_job_end(&work);
    if (checkers[shader->format])
        join(&work, shader, data, size);
    else
        ushi_fail(&work, USH_ERROR_UNSUPPORTED, USH_NO_OFFSET,
                  "%s has no separate debug files: its names and sources are in the module, so use an "
                  "unstripped one",
                  ush_format_traits_of(shader->format)->title);
    return ushi_job_end(&work);
}
