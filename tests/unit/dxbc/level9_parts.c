#include "level9_parts.h"

#include <string.h>

void draft_level9(draft *part, const draft *code) {
    ADD(part, 0, 0, code->size, 68, PAIR(1, 36), PAIR(1, 48), 0, PAIR(2, 56), PAIR(1, 64));
    ADD(part, PAIR(13, 2), PAIR(7, 1), 0x03020100, PAIR(1, 4), PAIR(2, 3), 0x010405, 0x000607, PAIR(0, 9));
    memcpy(part->bytes + part->size, code->bytes, code->size);
    part->size += code->size;
}

void draft_vertex_code(draft *code) {
    ADD(code, 0xfffe0201, 0x05000051, 0xa00f0002, 0x38d1b717, 0x80000000, 0x3f000000, 0x7f800000);
    ADD(code, 0x05000030, 0xf00f0000, 3, 0, UINT32_MAX, 0, 0x0200002f, 0xe00f0801, 1);
    ADD(code, 0x0200001f, 0x80020005, 0x900f0001, 0x0200001b, 0xf0e40800, 0xf0e40000);
    ADD(code, 0x02040029, 0x80000000, 0x81550001, 0x04000014, 0xc00f0000, FROM_R1, 0xa0e42004, 0xb0aa0000);
    ADD(code, 0x2a, 0x14000001, 0x80050000, 0xbd001000, 0xa01b2000, 0xf0e40800, 0x2b, 0x1d, 0x01000070, 7,
        END);
}

void draft_pixel_code(draft *code) {
    enum { FIRST = 4 + 8 + 116 };
    ADD(code, 0xffff0200, PAIR(0xfffe, 30), 0x47554244, 40, 0, 0, 1, 40, 3, 44, 1, 68, 0x70, 100);
    ADD(code, 10, FIRST, 12, FIRST + 12, 20, FIRST + 28, 104, 108, 0, 1, 88, 1, PAIR(4, 5), UINT32_MAX);
    ADD(code, 'f', 's', 'v', 'm');
    ADD(code, 0x0200001f, 0x98000000, 0xa00f0800, 0x03020042, R0 | 2 << 20, 0xb0e40000, 0xa0e40800);
    ADD(code, 0x02000001, 0x801f0800, 0x8ce40001, END);
}
