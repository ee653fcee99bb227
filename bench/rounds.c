/* Sums up the rounds of a measurement as a median with its range. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(rounds_of values, long count) {
    qsort(values.round, (size_t)count, sizeof(double), compare_numbers);
    return (values.round[(count - 1) / 2] + values.round[count / 2]) / 2;
}

void print_ratio(const rounds_of *ours, const rounds_of *theirs, long count, const char *peer_name) {
    rounds_of ratios = {0};
    for (long i = 0; i < count; i++)
        ratios.round[i] = theirs->round[i] / ours->round[i];
    qsort(ratios.round, (size_t)count, sizeof(double), compare_numbers);
    printf(" %7.2fx %7.2f %7.2f  %s", median(ratios, count), ratios.round[0], ratios.round[count - 1],
           peer_name);
}
