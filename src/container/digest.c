/* The digest is MD5's compression function (RFC 1321) over all that follows the digest itself. Only the
 * final block is not MD5's: the length goes in its first and last words. */
#include "container/digest.h"

enum { BLOCK_SIZE = 64, LENGTH_WORDS_SIZE = 8, END_MARK = 0x80 };

/* floor(2^32 * |sin(step + 1)|). */
static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

/* Stops the compiler from regrouping a sum, which would put more of it on the critical path. */
FORCE_INLINE uint32_t optimization_barrier(uint32_t value) {
#ifdef __GNUC__
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* Each step waits for `b`, the previous step's result, so as few operations as possible depend on it. */
FORCE_INLINE uint32_t step(unsigned index, const uint8_t *block, uint32_t a, uint32_t b, uint32_t c,
                           uint32_t d) {
    static const uint8_t first_word[4] = {0, 1, 5, 0}, word_stride[4] = {1, 5, 3, 7};
    static const uint8_t rotations[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    unsigned round = index / 16, rotation = rotations[round][index % 4];
    size_t word = (first_word[round] + word_stride[round] * index) % 16;
    a = optimization_barrier(a + sines[index] + load32(block + word * 4));
    if (round == 0)
        a += d ^ (b & (c ^ d));
    else if (round == 1)
        a = optimization_barrier(a + (c & ~d)) + (b & d);
    else if (round == 2)
        a += b ^ optimization_barrier(c ^ d);
    else
        a += c ^ (b | ~d);
    return b + (a << rotation | a >> (32 - rotation));
}

FORCE_INLINE void four_steps(unsigned first, const uint8_t *block, uint32_t v[4]) {
    v[0] = step(first, block, v[0], v[1], v[2], v[3]);
    v[3] = step(first + 1, block, v[3], v[0], v[1], v[2]);
    v[2] = step(first + 2, block, v[2], v[3], v[0], v[1]);
    v[1] = step(first + 3, block, v[1], v[2], v[3], v[0]);
}

FORCE_INLINE void sixteen_steps(unsigned first, const uint8_t *block, uint32_t v[4]) {
    four_steps(first, block, v);
    four_steps(first + 4, block, v);
    four_steps(first + 8, block, v);
    four_steps(first + 12, block, v);
}

typedef struct md5_state {
    uint32_t a, b, c, d;
} md5_state;

static md5_state compress(md5_state state, const uint8_t *block, size_t block_count) {
    for (; block_count; block_count--, block += BLOCK_SIZE) {
        uint32_t v[4] = {state.a, state.b, state.c, state.d};
        sixteen_steps(0, block, v);
        sixteen_steps(16, block, v);
        sixteen_steps(32, block, v);
        sixteen_steps(48, block, v);
        state = (md5_state){state.a + v[0], state.b + v[1], state.c + v[2], state.d + v[3]};
    }
    return state;
}

/* Hashes the whole blocks of `data`, and then those of `tail`. */
static void digest_blocks(const uint8_t *data, size_t size, const uint8_t *tail, size_t tail_blocks,
                          uint8_t digest[CONTAINER_DIGEST_SIZE]) {
    md5_state state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    state = compress(compress(state, data, size / BLOCK_SIZE), tail, tail_blocks);
    store32(digest, state.a);
    store32(digest + 4, state.b);
    store32(digest + 8, state.c);
    store32(digest + 12, state.d);
}

void ushi_md5(view bytes, uint8_t digest[CONTAINER_DIGEST_SIZE]) {
    uint8_t tail[2 * BLOCK_SIZE] = {0};
    size_t left = bytes.size % BLOCK_SIZE, blocks = left < BLOCK_SIZE - LENGTH_WORDS_SIZE ? 1 : 2;
    memcpy(tail, bytes.data + (bytes.size - left), left);
    tail[left] = END_MARK;
    store64(tail + blocks * BLOCK_SIZE - LENGTH_WORDS_SIZE, (uint64_t)bytes.size << 3);
    digest_blocks(bytes.data, bytes.size, tail, blocks, digest);
}

static void compute(const uint8_t *data, size_t size, bool is_debug, uint8_t digest[CONTAINER_DIGEST_SIZE]) {
    /* The last partial block goes between the two length words if it fits, and otherwise into a block of its
     * own. */
    uint8_t tail[2 * BLOCK_SIZE] = {0};
    size_t left = size % BLOCK_SIZE;
    bool fits = left < BLOCK_SIZE - LENGTH_WORDS_SIZE;
    uint8_t *rest = fits ? tail + 4 : tail, *last_block = fits ? tail : tail + BLOCK_SIZE;
    memcpy(rest, data + (size - left), left);
    rest[left] = END_MARK;
    store32(last_block, is_debug ? (uint32_t)size << 4 | 0xf : (uint32_t)size << 3);
    store32(last_block + BLOCK_SIZE - 4,
            is_debug ? (uint32_t)size << 2 | 0x10000000 : (uint32_t)size << 1 | 1);
    digest_blocks(data, size, tail, fits ? 1 : 2, digest);
}

ush_digest_state ushi_container_digest(const container *box, uint8_t expected[CONTAINER_DIGEST_SIZE]) {
    const uint8_t *stored = box->bytes.data + CONTAINER_DIGEST_AT;
    view covered = view_part(box->bytes, CONTAINER_VERSION_AT, box->bytes.size - CONTAINER_VERSION_AT);
    compute(covered.data, covered.size, false, expected);
    if (memcmp(stored, expected, CONTAINER_DIGEST_SIZE) == 0)
        return USH_DIGEST_VALID;
    bool is_one_byte_repeated = memcmp(stored, stored + 1, CONTAINER_DIGEST_SIZE - 1) == 0;
    if (is_one_byte_repeated && stored[0] <= 2)
        return stored[0] ? USH_DIGEST_BYPASS : USH_DIGEST_UNSIGNED;
    uint8_t debug[CONTAINER_DIGEST_SIZE];
    compute(covered.data, covered.size, true, debug);
    return memcmp(stored, debug, CONTAINER_DIGEST_SIZE) == 0 ? USH_DIGEST_DEBUG : USH_DIGEST_WRONG;
}

bool ushi_container_check_digest(job *work, const container *box, ush_digest_state state) {
    static const char *const complaints[] = {
        [USH_DIGEST_UNSIGNED] = "the container is unsigned: its digest is all zeros; sign it",
        [USH_DIGEST_BYPASS] = "the digest is a bypass mark, which only recent Direct3D runtimes accept; sign "
                              "the container to replace it",
        [USH_DIGEST_WRONG] = "the digest is wrong: the container changed after it was signed; get an intact "
                             "copy, or sign it if the change was meant",
    };
    return state == USH_DIGEST_VALID || state == USH_DIGEST_DEBUG ||
           FAIL(work, USH_ERROR_DIGEST, box->bytes.origin + CONTAINER_DIGEST_AT, "%s", complaints[state]);
}

ush_digest_state ush_container_digest(const ush_container *box, uint8_t digest[16]) {
    uint8_t unwanted[CONTAINER_DIGEST_SIZE];
    container opened = container_from_public(box);
    return box->data ? ushi_container_digest(&opened, digest ? digest : unwanted) : USH_DIGEST_NOT_APPLICABLE;
}
