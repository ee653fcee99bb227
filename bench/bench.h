/* The benchmark's parts: inputs in memory, peers loaded at run time, and the jobs that compare with them. */
#ifndef BENCH_H
#define BENCH_H

#include <unshade/unshade.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void die(const char *subject, const char *problem);

typedef struct input {
    char *path;
    void *data;
    size_t size;
    ush_format format;
    ush_buffer listing; /* Empty until add_listings, and if it cannot be listed. */
} input;

typedef struct input_list {
    input *items;
    size_t count;
} input_list;

/* Reads every shader in these files and folders, sorted by path. Other files are passed over. */
input_list load_inputs(char *const *paths, size_t count);
void add_listings(input_list *inputs, ush_format format);
void free_inputs(input_list *inputs);

/* One side's way to do a job, from the input's bytes to freeing the result. False if it refuses the input.
 * `copy` is NULL in a timed run; otherwise it receives the result, to compare with the other side's.
 * A reflection has no form that both sides share, and copies nothing. */
typedef bool task(const input *file, const ush_writer *copy);

typedef struct peer {
    const char *name;
    void (*load)(void *library);
    /* It is not a tool that we replace, so its results have another form. Its jobs run only if it is given.
     */
    bool is_alternative;
} peer;

/* Ends the program if the library lacks the function. Cast the result to the function's type. */
typedef void any_function(void);
any_function *find_function(void *library, const char *name);

extern const peer spirv_tools, spirv_reflect, dxc, openssl, rspirv, dxil_reader;
task openssl_md5, spirv_tools_list, spirv_tools_assemble, spirv_reflect_reflect, dxc_list, dxc_reflect,
    dxc_assemble, rspirv_list, rspirv_load, dxil_reader_reflect;

/* Copies what two assemblers must agree on: SPIR-V's words after the header, or a container's derived parts.
 */
bool copy_assembled(const void *binary, size_t size, const ush_writer *copy);

typedef enum job_kind { LISTS, REFLECTS, ASSEMBLES, VERIFIES } job_kind;

typedef struct bench_job {
    const char *name;
    job_kind kind;
    ush_format format; /* USH_FORMAT_UNKNOWN for any container. */
    task *ours;
    const peer *peer; /* NULL if there is none. */
    task *theirs;
} bench_job;

extern const bench_job jobs[];
extern const size_t job_count;

static inline bool takes_file(const bench_job *job, const input *file) {
    return job->format ? file->format == job->format : file->format != USH_FORMAT_SPIRV;
}

/* The most that our side holds at once for the file, in a new context, without the output. */
size_t peak_memory(const bench_job *job, const input *file);

/* The least that any way to do the job must do: go over its input once, and copy as many bytes as it writes.
 */
void run_floor(const bench_job *job, const input *file);

/* Sets up what our side keeps from file to file. */
void start_our_side(void);

#endif
