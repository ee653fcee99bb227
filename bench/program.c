/* Times the program on the files that the library was timed on. */
#include "measure.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double user_seconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec * 1e-6;
}

double time_program(const char *program, const input *const *files, size_t count, size_t repeats) {
    FILE *names = tmpfile();
    for (size_t i = 0; names && i < count * repeats; i++)
        fprintf(names, "%s\n", files[i % count]->path);
    if (!names || fseek(names, 0, SEEK_SET) || fflush(stdout))
        die(program, "cannot write the list of names");
    double before = user_seconds_of_children();
    pid_t child = fork();
    if (child == 0) {
        if (dup2(fileno(names), STDIN_FILENO) >= 0 && freopen("/dev/null", "w", stdout) &&
            freopen("/dev/null", "w", stderr))
            execl(program, program, "dis", "-j", "1", "--files-from", "-", (char *)NULL);
        _exit(1);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status)
        die(program, "it did not list every file");
    fclose(names);
    return user_seconds_of_children() - before;
}
