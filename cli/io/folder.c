#include "io/folder.h"

#include "io/input.h"
#include "io/message.h"
#include "io/output.h"
#include "io/path.h"
#include "io/print.h"

#include <ctype.h>
#include <string.h>

/* In bytes. They leave room for a root and for numbers within Windows's 260 characters. */
enum { LONGEST_NAME = 100, LONGEST_EXTENSION = 16, LONGEST_PATH = 200 };

static void cut(ush_buffer *text, size_t size) {
    text->size = size;
    put_string(text, "");
    text->data[size] = 0;
}

static void lower(char *text) {
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

/* Windows takes these for devices, with any extension. */
static bool is_device(const char *name, size_t size) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$", "com", "lpt"};
    enum { FIRST_NUMBERED = 6 };
    char stem[8] = "";
    size_t length = 0;
    for (; length < size && name[length] != '.' && name[length] != ' '; length++) {
        if (length + 1 == sizeof stem)
            return false;
        stem[length] = name[length];
    }
    lower(stem);
    /* The superscripts 1, 2 and 3 count as digits. */
    bool is_numbered = (length == 4 && isdigit((unsigned char)stem[3])) || (length == 5 && stem[3] == '\xc2');
    if (is_numbered)
        stem[3] = 0;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (strcmp(stem, devices[i]) == 0)
            return is_numbered == (i >= FIRST_NUMBERED);
    return false;
}

/* Where the extension's dot is; `size` if there is none. */
static size_t stem_size(const char *name, size_t size) {
    for (size_t at = size; at > 1 && size - at < LONGEST_EXTENSION; at--)
        if (name[at - 1] == '.')
            return at - 1;
    return size;
}

static void put_portable(ush_buffer *out, const char *text, size_t size, size_t room) {
    for (size_t at = 0; at < size;) {
        ush_character each = ush_read_character(text + at, size - at);
        if (at + each.size > room)
            break;
        if (each.is_printable && !strchr("<>:\"|?*", text[at]))
            put_bytes(out, text + at, each.size);
        else
            put_string(out, "_");
        at += each.size;
    }
}

/* Puts one component of a path, in a form that every system accepts, and a slash. */
static void put_path_component(ush_buffer *out, const char *name, size_t size) {
    size_t stem = stem_size(name, size);
    if (is_device(name, size))
        put_string(out, "_");
    put_portable(out, name, stem, LONGEST_NAME - (size - stem));
    put_portable(out, name + stem, size - stem, LONGEST_EXTENSION);
    /* Windows drops a dot or a space at the end of a name. */
    if (out->size && strchr(". ", out->data[out->size - 1]))
        out->data[out->size - 1] = '_';
    put_string(out, "/");
}

static void drop_last_component(ush_buffer *components) {
    size_t size = components->size ? components->size - 1 : 0;
    while (size && components->data[size - 1] != '/')
        size--;
    cut(components, size);
}

/* A relative path with a slash after each component. A long path loses its start. */
static const char *make_relative(ush_buffer *components, const char *name) {
    if (isalpha((unsigned char)name[0]) && name[1] == ':') {
        put_path_component(components, name, 1);
        name += 2;
    }
    while (*name) {
        size_t size = strcspn(name, "/\\");
        if (size == 2 && name[0] == '.' && name[1] == '.')
            drop_last_component(components);
        else if (size > 1 || (size && name[0] != '.'))
            put_path_component(components, name, size);
        name += size + (name[size] != 0);
    }
    if (!components->size)
        put_string(components, "unnamed/");
    return components->size > LONGEST_PATH
               ? strchr(components->data + components->size - LONGEST_PATH - 1, '/') + 1
               : components->data;
}

/* The folder's address varies from run to run, so a shader cannot aim its names at one place in a tally. */
static uint64_t hash_path(const folder *out, bool is_folder) {
    ush_buffer key = {0};
    put_format(&key, "%p %d %s", (const void *)out, is_folder, out->path.data);
    lower(key.data);
    uint64_t hash = hash_bytes(key.data, key.size);
    ush_buffer_free(&key);
    return hash;
}

static uint64_t hash_identity(const file_facts *facts) {
    const uint64_t identity[] = {facts->device, facts->number};
    return hash_bytes(identity, sizeof identity);
}

/* The file system is asked too, since it may ignore the case of letters outside ASCII. */
static bool is_free(folder *out, bool for_folder) {
    if (tally_count(&out->taken, hash_path(out, false)))
        return false;
    if (tally_count(&out->taken, hash_path(out, true)))
        return for_folder;
    file_facts facts;
    return system_is_link(out->path.data) || system_path_facts(out->path.data, &facts) ||
           !(is_same_file(&facts, &out->input) || tally_count(&out->written, hash_identity(&facts)));
}

/* Adds the component to the path: as it is if that is free, and otherwise as in "name~2.hlsl". The numbers go
 * on from where the last search for this name ended, so that many files of one name take linear time. */
static void claim_component(folder *out, const char *component, size_t size, bool for_folder) {
    size_t start = out->path.size, stem = stem_size(component, size);
    put_format(&out->path, "/%.*s", (int)size, component);
    uint64_t wanted = hash_path(out, for_folder);
    for (bool is_numbered = false; !is_free(out, for_folder); is_numbered = true) {
        uint32_t passed_over =
            is_numbered ? tally_add(&out->clashes, wanted) : tally_count(&out->clashes, wanted);
        cut(&out->path, start);
        put_format(&out->path, "/%.*s~%u%.*s", (int)stem, component, (unsigned)passed_over + 2,
                   (int)(size - stem), component + stem);
    }
    tally_add(&out->taken, hash_path(out, for_folder));
}

static ush_status refuse(const folder *out, const char *reason, ush_error *error) {
    report_message(out->path.data, USH_ERROR_STOPPED, reason);
    return set_error(error, USH_ERROR_STOPPED,
                     out->is_dry_run ? "none of its files were written"
                                     : "not all of its files were written");
}

static ush_status check_made(const folder *out, int problem, ush_error *error) {
    if (!problem)
        return USH_OK;
    ush_error cause;
    set_system_error(&cause, "create the folder", problem);
    return refuse(out, cause.message, error);
}

/* The file may be the user's working copy, and newer than the one that the shader holds. */
static ush_status check_file(const folder *out, const void *bytes, size_t size, ush_error *error) {
    if (path_kind(out->path.data) != FILE_REGULAR)
        return USH_OK;
    input old = {0};
    bool is_same = !input_read_bytes(&old, out->path.data, error) && old.size == size &&
                   (!size || memcmp(old.data, bytes, size) == 0);
    input_free(&old);
    return is_same
               ? USH_OK
               : refuse(out, "it holds something else, which would be lost; --force writes it anyway", error);
}

static ush_status write_file(folder *out, const void *bytes, size_t size, ush_error *error) {
    file_facts facts;
    if (!system_path_facts(out->path.data, &facts) && facts.kind != FILE_REGULAR)
        return refuse(out, "it is in the way, and is not a regular file", error);
    output file;
    if (!output_save(&file, out->path.data, bytes, size))
        return set_error(error, USH_ERROR_STOPPED, "not all of its files were written");
    tally_add(&out->written, hash_identity(&file.written));
    return USH_OK;
}

ush_status folder_open(folder *out, const char *root, const char *input_path, ush_error *error) {
    *out = (folder){.root = root};
    if (strcmp(input_path, "-") == 0)
        system_file_facts(STANDARD_INPUT, &out->input);
    else
        system_path_facts(input_path, &out->input);
    put_string(&out->path, root);
    return check_made(out, make_folders(root), error);
}

ush_status folder_write(folder *out, const char *name, const void *bytes, size_t size, ush_error *error) {
    ush_buffer components = {0};
    ush_status status = USH_OK;
    cut(&out->path, 0);
    put_string(&out->path, out->root);
    while (out->path.size && out->path.data[out->path.size - 1] == '/')
        cut(&out->path, out->path.size - 1);
    for (const char *component = make_relative(&components, name); *component && !status;) {
        size_t component_size = strcspn(component, "/");
        bool is_folder = component[component_size + 1] != 0;
        claim_component(out, component, component_size, is_folder);
        if (system_is_link(out->path.data))
            status = refuse(out, "it is a symbolic link, which could lead out of the folder", error);
        else if (out->is_dry_run)
            status = is_folder ? USH_OK : check_file(out, bytes, size, error);
        else
            status = is_folder ? check_made(out, system_make_folder(out->path.data), error)
                               : write_file(out, bytes, size, error);
        component += component_size + 1;
    }
    ush_buffer_free(&components);
    return status;
}

void folder_close(folder *out) {
    tally_free(&out->taken);
    tally_free(&out->clashes);
    tally_free(&out->written);
    ush_buffer_free(&out->path);
}
