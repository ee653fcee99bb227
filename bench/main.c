/* Times unshade beside the tools that it replaces. docs/performance.md has the method. */
#include "measure.h"

#include <dlfcn.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *option;
    const peer *peer;
} peers[] = {
    {"spirv-tools", &spirv_tools}, {"spirv-reflect", &spirv_reflect}, {"dxc", &dxc}, {"openssl", &openssl},
    {"rspirv", &rspirv},           {"dxil-reader", &dxil_reader}};

typedef struct settings {
    bool loaded[COUNT_OF(peers)];
    const char *only_job, *program;
    long rounds;
} settings;

_Noreturn void die(const char *subject, const char *problem) {
    fprintf(stderr, "unshade-bench: %s: %s\n", subject, problem);
    exit(1);
}

any_function *find_function(void *library, const char *name) {
    void *symbol = dlsym(library, name);
    if (!symbol)
        die(name, "the peer's library has no such function");
    /* ISO C has no cast from an object pointer to a function pointer. */
    any_function *function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

static _Noreturn void usage(int status) {
    FILE *stream = status ? stderr : stdout;
    fputs("Usage: unshade-bench [OPTIONS] FILE_OR_FOLDER...\n"
          "  --spirv-tools LIBRARY    compare with this libSPIRV-Tools-shared\n"
          "  --spirv-reflect LIBRARY  compare with this shared build of spirv_reflect.c\n"
          "  --dxc LIBRARY            compare with this libdxcompiler\n"
          "  --openssl LIBRARY        compare with this libcrypto's MD5\n"
          "  --rspirv LIBRARY         compare with this shared library around rspirv\n"
          "  --dxil-reader LIBRARY    compare with this shared library around dxil-reader\n"
          "  --program PATH           also time this unshade's dis beside the library\n"
          "  --rounds N               take the median of N passes (default 5)\n"
          "  --job NAME               run only one of:",
          stream);
    for (size_t i = 0; i < job_count; i++)
        fprintf(stream, " %s", jobs[i].name);
    fputs(" scan\nA job whose peer is not given times unshade alone, which suits a profiler.\n", stream);
    exit(status);
}

static void load_peer(const peer *which, const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        die(which->name, dlerror());
    which->load(library);
}

static const char *parse_job(const char *name) {
    for (size_t i = 0; i < job_count; i++)
        if (strcmp(jobs[i].name, name) == 0)
            return name;
    if (strcmp(name, "scan") != 0)
        usage(2);
    return name;
}

static long parse_rounds(const char *text) {
    char *end;
    long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > MOST_ROUNDS)
        usage(2);
    return rounds;
}

static bool scans_only(const settings *chosen) {
    return chosen->only_job && strcmp(chosen->only_job, "scan") == 0;
}

static settings parse_options(int argc, char **argv) {
    enum { PLAIN_OPTIONS = 4, FIRST_PEER = 256 };
    struct option options[PLAIN_OPTIONS + COUNT_OF(peers) + 1] = {
        {"help", no_argument, NULL, 'h'},
        {"job", required_argument, NULL, 'j'},
        {"program", required_argument, NULL, 'p'},
        {"rounds", required_argument, NULL, 'r'},
    };
    for (int i = 0; i < (int)COUNT_OF(peers); i++)
        options[PLAIN_OPTIONS + i] =
            (struct option){peers[i].option, required_argument, NULL, FIRST_PEER + i};

    settings chosen = {.rounds = 5};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option >= FIRST_PEER) {
            load_peer(peers[option - FIRST_PEER].peer, optarg);
            chosen.loaded[option - FIRST_PEER] = true;
        } else if (option == 'j') {
            chosen.only_job = parse_job(optarg);
        } else if (option == 'p') {
            chosen.program = optarg;
        } else if (option == 'r') {
            chosen.rounds = parse_rounds(optarg);
        } else {
            usage(option == 'h' ? 0 : 2);
        }
    }
    if (optind == argc && !scans_only(&chosen))
        usage(2);
    return chosen;
}

static bool is_loaded(const settings *chosen, const peer *which) {
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        if (peers[i].peer == which)
            return chosen->loaded[i];
    return false;
}

int main(int argc, char **argv) {
    settings chosen = parse_options(argc, argv);
    input_list inputs =
        scans_only(&chosen) ? (input_list){0} : load_inputs(argv + optind, (size_t)(argc - optind));
    start_our_side();
    print_heading();
    bool sound = true;
    for (const bench_job *job = jobs; job < jobs + job_count; job++) {
        if (chosen.only_job && strcmp(chosen.only_job, job->name) != 0)
            continue;
        if (job->peer && job->peer->is_alternative && !is_loaded(&chosen, job->peer))
            continue;
        if (job->kind == LISTS || job->kind == ASSEMBLES)
            add_listings(&inputs, job->format);
        sound = measure(job, &inputs, is_loaded(&chosen, job->peer), chosen.rounds, chosen.program) && sound;
    }
    if (!chosen.only_job || scans_only(&chosen))
        measure_scan(chosen.rounds);
    free_inputs(&inputs);
    return sound ? 0 : 1;
}
