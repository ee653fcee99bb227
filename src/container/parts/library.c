#include "container/parts/library.h"

#include "base/budget.h"
#include "container/describe.h"

enum { LIBRARY_CREATOR_AT = 4, LIBRARY_FLAGS_AT = 8, LIBRARY_COUNT_AT = 12, LIBRARY_FUNCTIONS_AT = 16 };
enum { LIBRARY_HEADER_SIZE = 20, LIBRARY_FUNCTION_SIZE = 8, LIBRARY_NAME_AT = 4 };

bool ushi_container_is_library(const container *box) {
    const char *contents = ushi_container_contents(box);
    return contents && strcmp(contents, "library") == 0;
}

/* No two functions share a name or a part, so together they are no larger than the container. */
static bool read_functions(job *work, const container *box, view header, fxc_library *library) {
    work_budget budget = make_budget(work, box->bytes.origin, (uint64_t)box->bytes.size * 2);
    size_t at = view_u32(header, LIBRARY_FUNCTIONS_AT) + (size_t)LIBRARY_NAME_AT;
    uint32_t count = 0;
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        if (!is_part_among(part_name(part), "LIBF") || ++count > library->function_count)
            continue;
        const char *name = view_string(header, view_u32(header, at));
        if (!name)
            return MALFORMED(work, header.origin + at, "a function's name is not inside part LIBH");
        if (!budget_spend(&budget, strlen(name) + part.size, "reading functions that share their bytes"))
            return false;
        library->functions[count - 1] = (library_function){name, part};
        at += LIBRARY_FUNCTION_SIZE;
    }
    return count == library->function_count ||
           MALFORMED(work, header.origin + LIBRARY_COUNT_AT,
                     "part LIBH names %u functions, but there are %u LIBF parts", library->function_count,
                     count);
}

bool ushi_library_read(job *work, const container *box, fxc_library *library) {
    view header = ushi_container_find(box, "LIBH");
    if (!header.data)
        return MALFORMED(work, box->bytes.origin, "the library has no part LIBH to name its functions");
    *library = (fxc_library){view_string(header, view_u32(header, LIBRARY_CREATOR_AT)),
                             view_u32(header, LIBRARY_FLAGS_AT), view_u32(header, LIBRARY_COUNT_AT), NULL};
    if (header.size < LIBRARY_HEADER_SIZE || !library->creator ||
        !view_holds(header, view_u32(header, LIBRARY_FUNCTIONS_AT),
                    (uint64_t)library->function_count * LIBRARY_FUNCTION_SIZE))
        return MALFORMED(work, header.origin, "part LIBH is too short for what its header points to");
    library->functions = ARENA_ARRAY(&work->scratch, library_function, library->function_count);
    return library->functions && read_functions(work, box, header, library);
}
