#include "api/mod_hashes.h"

/* Both CRCs take each byte's lowest bit first, so their polynomials are reversed. */
#define CRC32_POLYNOMIAL UINT32_C(0xedb88320)
#define CRC32C_POLYNOMIAL UINT32_C(0x82f63b78)

/* Row n is for a byte that n more follow, so that four bytes take one step. */
typedef struct crc_tables {
    uint32_t rows[4][256];
} crc_tables;

/* A CRC is linear, so only the entries of single bits need a division, and the rest are sums of those. */
static void fill_crc_tables(crc_tables *tables, uint32_t polynomial) {
    uint32_t remainder = 1;
    for (size_t n = 0; n < COUNT_OF(tables->rows); n++) {
        uint32_t *row = tables->rows[n];
        row[0] = 0;
        for (unsigned bit = 128; bit; bit >>= 1)
            row[bit] = remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
        for (unsigned bit = 2; bit < 256; bit <<= 1)
            for (unsigned low = 1; low < bit; low++)
                row[bit + low] = row[bit] ^ row[low];
    }
}

static uint32_t continue_crc(const crc_tables *tables, uint32_t crc, view bytes) {
    size_t at = 0;
    for (crc = ~crc; at + 4 <= bytes.size; at += 4) {
        crc ^= load32(bytes.data + at);
        crc = tables->rows[3][crc & 255] ^ tables->rows[2][crc >> 8 & 255] ^
              tables->rows[1][crc >> 16 & 255] ^ tables->rows[0][crc >> 24];
    }
    for (; at < bytes.size; at++)
        crc = crc >> 8 ^ tables->rows[0][(crc ^ bytes.data[at]) & 255];
    return ~crc;
}

/* This is FNV-1, but 3Dmigoto starts it from zero. */
static uint64_t migoto_hash(view bytes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes.size; i++)
        hash = hash * UINT64_C(0x100000001b3) ^ bytes.data[i];
    return hash;
}

static uint64_t embedded_hash(const container *box) {
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof hash; i++)
        hash = hash << 8 | box->bytes.data[CONTAINER_DIGEST_AT + i];
    return hash;
}

/* False if parts share their bytes, which could make the work quadratic. */
static bool find_bytecode_hash(const container *box, uint32_t *hash) {
    crc_tables tables;
    uint64_t total = 0;
    fill_crc_tables(&tables, CRC32C_POLYNOMIAL);
    *hash = 0;
    for (uint32_t i = 0; i < box->part_count && total <= box->bytes.size; i++) {
        view part = container_part(box, i);
        if (is_part_among(part_name(part), "SHDR SHEX ISGN ISG1 OSGN OSG5 OSG1 PCSG PSG1")) {
            *hash = continue_crc(&tables, *hash, part);
            total += part.size;
        }
    }
    return total <= box->bytes.size;
}

static const char *keep_digits(info_builder *builder, uint64_t hash, unsigned count, const char *alphabet) {
    char digits[16];
    for (unsigned i = 0; i < count; i++)
        digits[i] = alphabet[hash >> 4 * (count - 1 - i) & 15];
    return ushi_arena_string(builder->memory, digits, count);
}

void ushi_describe_mod_hashes(const ush_shader *shader, info_builder *builder) {
    static const char lower[] = "0123456789abcdef", upper[] = "0123456789ABCDEF";
    ush_info *info = builder->result;
    uint32_t bytecode_hash;
    if (shader->format == USH_FORMAT_D3D9) {
        crc_tables tables;
        fill_crc_tables(&tables, CRC32_POLYNOMIAL);
        info->helix_hash = keep_digits(builder, continue_crc(&tables, 0, shader->bytes), 8, upper);
    } else if (shader->format == USH_FORMAT_DXBC && info->profile && !info->contents) {
        uint64_t hash = migoto_hash(shader->box.bytes);
        info->migoto_hash = keep_digits(builder, hash, 16, lower);
        info->migoto_embedded_hash = keep_digits(builder, embedded_hash(&shader->box), 16, lower);
        if (find_bytecode_hash(&shader->box, &bytecode_hash))
            info->migoto_bytecode_hash =
                keep_digits(builder, bytecode_hash ? bytecode_hash : hash, 16, lower);
    }
}
