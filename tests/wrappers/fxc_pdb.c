#include "wrappers/fxc_pdb.h"

#include <string.h>

enum { INFO = 1, MODULES = 3, SYMBOLS, NAMES, RECORDS, MAIN_FILE, INCLUDED_FILE };

typedef struct stream {
    uint8_t data[4 * PDB_BLOCK_SIZE];
    uint32_t size;
} stream;

/* Returns where the bytes went. */
static uint32_t put(stream *to, const void *bytes, size_t size) {
    memcpy(to->data + to->size, bytes, size);
    to->size += (uint32_t)size;
    return to->size - (uint32_t)size;
}

static void put_words(stream *to, const uint32_t *words, size_t size) {
    for (size_t i = 0; i < size; i++)
        to->data[to->size++] = (uint8_t)(words[i / 4] >> i % 4 * 8);
}

#define PUT_STRING(to, literal) put(to, literal, sizeof(literal))
#define PUT_WORDS(to, ...) \
    put_words(to, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

static void write_info(stream *info) {
    stream pool = {0};
    uint32_t names = PUT_STRING(&pool, "/names"), records = PUT_STRING(&pool, "/src/headerblock");
    uint32_t first = PUT_STRING(&pool, "/src/files/c:\\game\\main.hlsl");
    uint32_t second = PUT_STRING(&pool, "/src/files/c:\\game\\lights.hlsli");
    PUT_WORDS(info, 20000404, 0, 1, 0, 0, 0, 0, pool.size);
    put(info, pool.data, pool.size);
    PUT_WORDS(info, 4, 6, 1, 0xf, 0, second, INCLUDED_FILE, names, NAMES, first, MAIN_FILE, records, RECORDS);
}

static void write_paths(stream *names, stream *records) {
    static const char *const paths[][2] = {{"C:\\Game\\Lights.hlsli", "c:\\game\\lights.hlsli"},
                                           {"C:\\Game\\Main.hlsl", "c:\\game\\main.hlsl"}};
    stream pool = {.size = 1};
    records->size = 64;
    PUT_WORDS(records, 2, 4, 1, 3, 0);
    for (size_t i = 0; i < 2; i++) {
        uint32_t path = put(&pool, paths[i][0], strlen(paths[i][0]) + 1);
        uint32_t lower = put(&pool, paths[i][1], strlen(paths[i][1]) + 1);
        PUT_WORDS(records, lower, 40, 19980827, 0, 0, path, 0, lower, 0, 0, 0);
    }
    PUT_WORDS(names, 0xeffeeffe, 1, pool.size);
    put(names, pool.data, pool.size);
}

static void write_settings(stream *modules, stream *symbols) {
    static const char pairs[] = "\1hlslFlags\0"
                                "0x4c801\0hlslTarget\0ps_5_0\0hlslEntry\0Shade\0"
                                "hlslDefines\0 /DFOG=1 /DTINT=float3(1, 0, 0)\0";
    PUT_WORDS(symbols, 4, 0x113cU << 16 | 6, 0, 0x113dU << 16 | (uint32_t)(2 + sizeof pairs));
    PUT_STRING(symbols, pairs);
    PUT_WORDS(modules, UINT32_MAX, 19990903, 1, 0, 0, 0, 64);
    modules->size = 96;
    PUT_WORDS(modules, SYMBOLS << 16, symbols->size);
    modules->size = 128;
}

/* The header, the map and the directory take the first three blocks. */
static fixture lay_out(const stream *streams) {
    uint8_t file[16 * PDB_BLOCK_SIZE] = {0};
    stream head = {0}, directory = {0};
    uint32_t used = 3;
    PUT_WORDS(&directory, PDB_STREAM_COUNT);
    for (size_t i = 0; i < PDB_STREAM_COUNT; i++)
        PUT_WORDS(&directory, streams[i].size ? streams[i].size : UINT32_MAX);
    for (size_t i = 0; i < PDB_STREAM_COUNT; i++) {
        used += (streams[i].size + PDB_BLOCK_SIZE - 1) / PDB_BLOCK_SIZE;
        for (uint32_t at = 0, block = used - 1; at < streams[i].size; at += PDB_BLOCK_SIZE, block--) {
            PUT_WORDS(&directory, block);
            memcpy(file + (size_t)block * PDB_BLOCK_SIZE, streams[i].data + at, PDB_BLOCK_SIZE);
        }
    }
    PUT_STRING(&head, "Microsoft C/C++ MSF 7.00\r\n\032DS\0\0");
    PUT_WORDS(&head, PDB_BLOCK_SIZE, 0, used, directory.size, 0, 1);
    head.size = PDB_BLOCK_SIZE;
    PUT_WORDS(&head, 2);
    memcpy(file, head.data, head.size);
    memcpy(file + PDB_DIRECTORY_AT, directory.data, directory.size);
    return copy_fixture(file, (size_t)used * PDB_BLOCK_SIZE);
}

fixture make_fxc_pdb(void) {
    stream streams[PDB_STREAM_COUNT] = {0}, *included = &streams[INCLUDED_FILE];
    write_info(&streams[INFO]);
    write_paths(&streams[NAMES], &streams[RECORDS]);
    write_settings(&streams[MODULES], &streams[SYMBOLS]);
    put(&streams[MAIN_FILE], PDB_MAIN_TEXT, strlen(PDB_MAIN_TEXT));
    for (; included->size < PDB_INCLUDED_SIZE; included->size++)
        included->data[included->size] = (uint8_t)('a' + included->size % 26);
    return lay_out(streams);
}
