#include "sweep.h"

#include <string.h>

/* A multiple of every host's page. */
enum { PAGE = 64 << 10 };

#ifdef _WIN32
#include <windows.h>

static uint8_t *map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

static bool protect_pages(uint8_t *start, size_t size, bool may_read) {
    DWORD before;
    return VirtualProtect(start, size, may_read ? PAGE_READONLY : PAGE_NOACCESS, &before);
}

static bool unmap_pages(uint8_t *start, size_t size) {
    (void)size;
    return VirtualFree(start, 0, MEM_RELEASE);
}
#else
#include <sys/mman.h>

static uint8_t *map_pages(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

static bool protect_pages(uint8_t *start, size_t size, bool may_read) {
    return !mprotect(start, size, may_read ? PROT_READ : PROT_NONE);
}

static bool unmap_pages(uint8_t *start, size_t size) {
    return !munmap(start, size);
}
#endif

fenced fence_open(size_t size) {
    size_t room = (size / PAGE + 1) * PAGE;
    uint8_t *start = map_pages(room + PAGE);
    assert_non_null(start);
    assert_true(protect_pages(start + room, PAGE, false));
    return (fenced){start, start + room};
}

const uint8_t *fence_place(fenced memory, const void *bytes, size_t size) {
    return memcpy(memory.fence - size, bytes, size);
}

void fence_forbid_writes(fenced memory) {
    assert_true(protect_pages(memory.start, (size_t)(memory.fence - memory.start), true));
}

void fence_close(fenced memory) {
    assert_true(unmap_pages(memory.start, (size_t)(memory.fence - memory.start) + PAGE));
}
