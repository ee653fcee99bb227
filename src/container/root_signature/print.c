/* Prints a root signature as HLSL. */
#include "base/text/decimal.h"
#include "base/text/text.h"
#include "container/root_signature/syntax.h"

#include <float.h>
#include <stdlib.h>

enum { FLOAT_EXPONENT_BITS = 0x7f800000, MAX_DIGITS = 17, LONGEST_PLAIN_INTEGER = 9 };

typedef struct root_printer {
    text out;
    bool has_line, has_unspelled;
} root_printer;

static void print_unspelled(root_printer *self, uint32_t bits) {
    ushi_text_format(&self->out, "0x%x", bits);
    self->has_unspelled = true;
}

/* With no point in the text, strtod does not depend on the locale. */
static double decimal_value(uint64_t digits, int exponent) {
    char spelled[2 * NUMBER_ROOM], *at = put_unsigned(spelled, digits);
    *at++ = 'e';
    *put_signed(at, exponent) = 0;
    return strtod(spelled, NULL);
}

/* Prints the fewest digits that DXC reads back as the same float. DXC parses a double, which must not exceed
 * FLT_MAX. Because of that, and because floats are spaced unevenly around a power of two, the digits one
 * above and one below the rounded ones are tried too. */
static char *put_shortest(char *at, float magnitude) {
    static const int steps[] = {0, 1, -1};
    for (int precision = 1; precision < MAX_DIGITS; precision++) {
        decimal rounded = ushi_round_to_digits((double)magnitude, precision);
        /* 1000, not 1e+03. */
        int shown =
            rounded.exponent < LONGEST_PLAIN_INTEGER ? MAX(precision, rounded.exponent + 1) : precision;
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            double read =
                decimal_value(rounded.digits + (uint64_t)steps[i], rounded.exponent - precision + 1);
            if (read <= (double)FLT_MAX && float_bits((float)read) == float_bits(magnitude))
                return ushi_put_general(at, read, shown);
        }
    }
    return ushi_put_general(at, (double)magnitude, MAX_DIGITS);
}

static void print_float(root_printer *self, uint32_t bits) {
    if ((bits & FLOAT_EXPONENT_BITS) == FLOAT_EXPONENT_BITS) {
        print_unspelled(self, bits);
    } else if (!(bits << 1)) {
        /* As an integer, zero would lose its sign. */
        text_string(&self->out, bits ? "-0.0" : "0");
    } else {
        text_string(&self->out, bits >> 31 ? "-" : "");
        self->out.at = put_shortest(text_reserve(&self->out), float_from_bits(bits << 1 >> 1));
    }
}

static void print_name(root_printer *self, const root_argument *argument, uint32_t value, uint32_t bits) {
    const char *name = ush_d3d_name(argument->names, value);
    if (!name) {
        print_unspelled(self, bits);
        return;
    }
    text_string(&self->out, argument->word);
    for (; *name; name++)
        text_char(&self->out, (char)(is_letter(*name) ? *name - ('a' - 'A') : *name));
}

static void print_value(root_printer *self, const root_argument *argument, uint32_t bits) {
    if (argument->kind == ROOT_FLOAT) {
        print_float(self, bits);
    } else if (argument->kind == ROOT_ENUM) {
        print_name(self, argument, bits, bits);
    } else if (argument->kind == ROOT_FLAGS && bits) {
        for (uint32_t rest = bits; rest; rest &= rest - 1) {
            text_string(&self->out, rest == bits ? "" : " | ");
            print_name(self, argument, lowest_bit(rest), UINT32_C(1) << lowest_bit(rest));
        }
    } else if (bits == USH_NONE && argument->word) {
        text_string(&self->out, argument->word);
    } else {
        text_unsigned(&self->out, bits);
    }
}

/* Prints the arguments and the closing parenthesis. HLSL has no empty clause, so the first argument is
 * printed even if it is the default. */
static void print_arguments(root_printer *self, const root_clause *clause, const void *record,
                            bool has_begun) {
    for (size_t i = 0; i < clause->argument_count; i++) {
        const root_argument *argument = &clause->arguments[i];
        uint32_t bits;
        memcpy(&bits, (const char *)record + argument->member, sizeof bits);
        if (has_begun && !argument->is_required && bits == argument->default_bits)
            continue;
        text_string(&self->out, has_begun ? ", " : "");
        if (argument->keyword)
            ushi_text_format(&self->out, "%s = ", argument->keyword);
        if (argument->kind == ROOT_REGISTER)
            text_char(&self->out, clause->register_letter);
        print_value(self, argument, bits);
        has_begun = true;
    }
    text_char(&self->out, ')');
}

static void begin_line(root_printer *self, const root_clause *clause) {
    ushi_text_format(&self->out, "%s \\\n    \"%s(", self->has_line ? ", \"" : "", clause->keyword);
    self->has_line = true;
}

static bool print_parameter(root_printer *self, const ush_root_parameter *parameter) {
    job *work = self->out.job;
    if (parameter->kind >= COUNT_OF(ushi_root_parameter_clauses))
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "root parameter type %u is not known",
                    parameter->kind);
    const root_clause *clause = &ushi_root_parameter_clauses[parameter->kind];
    uint32_t count = parameter->kind == USH_ROOT_TABLE ? parameter->range_count : 0;
    begin_line(self, clause);
    for (uint32_t i = 0; i < count && !work->status; i++) {
        const ush_descriptor_range *range = parameter->ranges[i];
        if (range->kind >= COUNT_OF(ushi_root_range_clauses))
            return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "descriptor range type %u is not known",
                        range->kind);
        ushi_text_format(&self->out, "%s%s(", i ? ", " : "", ushi_root_range_clauses[range->kind].keyword);
        print_arguments(self, &ushi_root_range_clauses[range->kind], range, false);
    }
    print_arguments(self, clause, parameter, count != 0);
    return !work->status;
}

static bool print_root_signature(root_printer *self, const ush_root_signature *signature) {
    const char *version = ush_d3d_name(USH_D3D_ROOT_VERSION, signature->version);
    if (!version)
        return FAIL(self->out.job, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                    "root signature version number %u is not known", signature->version);
    ushi_text_format(&self->out, "// Root signature version %s\n#define ROOT_SIGNATURE", version);
    if (signature->flags || (!signature->parameter_count && !signature->sampler_count)) {
        begin_line(self, &ushi_root_flags_clause);
        print_arguments(self, &ushi_root_flags_clause, signature, false);
    }
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (!print_parameter(self, signature->parameters[i]))
            return false;
    for (uint32_t i = 0; i < signature->sampler_count; i++) {
        begin_line(self, &ushi_root_sampler_clause);
        print_arguments(self, &ushi_root_sampler_clause, signature->samplers[i], false);
    }
    TEXT_LITERAL(&self->out, "\"\n");
    if (self->has_unspelled)
        TEXT_LITERAL(
            &self->out,
            "// HLSL has no spelling for the values in hexadecimal, so a compiler will refuse them.\n");
    return true;
}

ush_status ush_root_signature_print(ush_context *context, const ush_root_signature *signature,
                                    ush_writer writer, ush_error *error) {
    job work;
    root_printer self = {0};
    ushi_job_begin(&work, context, error);
    if (ushi_text_open(&self.out, &work, writer, 0) && print_root_signature(&self, signature))
        ushi_text_flush(&self.out);
    return ushi_job_end(&work);
}
