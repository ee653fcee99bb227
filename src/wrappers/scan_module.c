/* A SPIR-V module does not state its size. This walks its instructions for as long as they can be part of
 * it, and remembers the last offset at which it was complete. */
#include "spirv/read/stream.h"
#include "wrappers/scan.h"

enum {
    OPENING_SIZE = HEADER_SIZE + 4,
    SEARCH_AHEAD = 2048,
    TRACKED_IDS = 1 << 15,
    /* Well past the opcodes that Khronos has given out, and below any two characters of text. */
    PLAUSIBLE_OPCODES = 0x2000
};

typedef struct walker {
    view bytes;
    bool big_endian;
    uint32_t bound;
    size_t at, complete_size;
    size_t searched;        /* No other module opens before this offset. */
    uint32_t opcode, count; /* Of the instruction at `at`. */
    uint32_t closer;        /* The opcode that ends the open function or graph; otherwise 0. */
    layout_section reached;
    bool has_memory_model, is_out_of_order, has_block;
    uint32_t missing_count; /* Of functions that are called or are entry points, and have not come yet. */
    uint8_t defined[TRACKED_IDS / 8], wanted[TRACKED_IDS / 8];
} walker;

static uint32_t operand(const walker *self, uint32_t index) {
    return load_word(self->bytes.data + self->at + (size_t)index * 4, self->big_endian);
}

static bool opens_module(view bytes, size_t at) {
    if (!view_holds(bytes, at, OPENING_SIZE))
        return false;
    bool big_endian = load32(bytes.data + at) != SPIRV_MAGIC;
    uint32_t version = load_word(bytes.data + at + 4, big_endian);
    uint32_t first = load_word(bytes.data + at + HEADER_SIZE, big_endian);
    return load_word(bytes.data + at, big_endian) == SPIRV_MAGIC &&
           (version == PROVISIONAL_VERSION || is_version_1(version)) &&
           !load_word(bytes.data + at + 16, big_endian) && first >> 16 &&
           (first & 0xffff) < PLAUSIBLE_OPCODES;
}

/* A walk stops where another module opens. So one that was cut short does not swallow the next, and no two
 * walks cover the same bytes, which keeps the time linear. */
static bool is_clear_to(walker *self, size_t end) {
    while (self->searched < end) {
        size_t to = end + MIN(self->bytes.size - end, SEARCH_AHEAD);
        self->searched = ushi_scan_for_magic(self->bytes, self->searched, to);
        if (self->searched >= end)
            break;
        if (opens_module(self->bytes, self->searched))
            return false;
        self->searched++;
    }
    return true;
}

static bool has_id(const uint8_t *set, uint32_t id) {
    return id < TRACKED_IDS && set[id / 8] >> id % 8 & 1;
}

static void add_id(uint8_t *set, uint32_t id) {
    set[id / 8] |= (uint8_t)(1 << id % 8);
}

static bool is_id(const walker *self, uint32_t id) {
    return id && id < self->bound;
}

static bool is_new_id(const walker *self, uint32_t id) {
    return is_id(self, id) && !has_id(self->defined, id);
}

static bool is_known_id(const walker *self, uint32_t id) {
    return is_id(self, id) && (id >= TRACKED_IDS || has_id(self->defined, id));
}

static void define(walker *self, uint32_t id) {
    if (id < TRACKED_IDS && is_new_id(self, id)) {
        add_id(self->defined, id);
        self->missing_count -= has_id(self->wanted, id);
    }
}

static void want(walker *self, uint32_t id) {
    if (id < TRACKED_IDS && is_new_id(self, id) && !has_id(self->wanted, id)) {
        add_id(self->wanted, id);
        self->missing_count++;
    }
}

static bool has_fixed_size(const grammar_entry *entry) {
    for (const uint16_t *item = &ushi_spirv_patterns[entry->pattern]; *item != KIND_END; item++)
        if (*item > KIND_FLOAT)
            return false;
    return true;
}

/* Whether the words are a valid instruction with this opcode, whose ids fit this module. */
static bool belongs(const walker *self, const grammar_entry *entry) {
    if (self->count < entry->min_words || (self->count > entry->min_words && has_fixed_size(entry)))
        return false;
    if (entry->result_word == 2 && !is_known_id(self, operand(self, 1)))
        return false;
    if (self->opcode == OP_EXT_INST && !is_known_id(self, operand(self, 3)))
        return false;
    if (self->opcode == OP_MEMORY_MODEL)
        return !self->has_memory_model;
    if (entry->result_word)
        return is_new_id(self, operand(self, entry->result_word));
    return ushi_spirv_patterns[entry->pattern] != KIND_ID || is_id(self, operand(self, 1));
}

static void may_end_here(walker *self) {
    if (self->has_memory_model && !self->missing_count)
        self->complete_size = self->at + (size_t)self->count * 4;
}

static bool step_in_function(walker *self) {
    if (self->opcode == self->closer) {
        if (self->count != 1)
            return false;
        self->closer = 0;
        self->is_out_of_order = self->has_block = false;
        may_end_here(self);
    } else if (self->opcode == OP_FUNCTION_CALL && self->count > 3) {
        want(self, operand(self, 3));
    }
    self->has_block |= self->opcode == OP_LABEL;
    return self->opcode != OP_FUNCTION;
}

/* Tools do write modules out of order, and with opcodes newer than ours. Such instructions are walked over,
 * and count as part of the module once a whole function follows them. */
static bool step_outside_functions(walker *self, const grammar_entry *entry) {
    layout_section section = ushi_spirv_section_of(self->opcode);
    if (section == LAYOUT_UNKNOWN)
        return self->reached != LAYOUT_FUNCTIONS || (entry && self->opcode == OP_NOP && self->count == 1);
    bool is_valid = belongs(self, entry), is_line = self->opcode == OP_LINE || self->opcode == OP_NO_LINE;
    bool is_extended = self->opcode == OP_EXT_INST || self->opcode == OP_EXT_INST_WITH_FORWARD_REFS_KHR;
    if (!is_valid && (self->reached == LAYOUT_FUNCTIONS || self->count < entry->min_words))
        return false;
    if (self->reached == LAYOUT_FUNCTIONS && section != LAYOUT_FUNCTIONS && !is_line && !is_extended)
        return false;
    self->is_out_of_order |= !is_valid || (section < self->reached && !is_line && !is_extended);
    self->reached = MAX(self->reached, section);
    self->has_memory_model |= self->opcode == OP_MEMORY_MODEL;
    if (self->opcode == OP_ENTRY_POINT && !self->is_out_of_order)
        want(self, operand(self, 2));
    if (self->opcode == OP_FUNCTION || self->opcode == OP_GRAPH_ARM)
        self->closer = self->opcode == OP_FUNCTION ? OP_FUNCTION_END : OP_GRAPH_END_ARM;
    else if (!self->is_out_of_order && !is_line)
        may_end_here(self);
    return true;
}

static bool step(walker *self) {
    const grammar_entry *entry = find_opcode(self->opcode);
    bool goes_on = self->closer ? step_in_function(self) : step_outside_functions(self, entry);
    if (goes_on && entry && entry->result_word && entry->result_word < self->count)
        define(self, operand(self, entry->result_word));
    return goes_on;
}

/* The drafts of 2015 number their opcodes in two ways. In each, the other's OpFunctionEnd has operands, and
 * OpFunction comes two before its own. Here `closer` is set between functions. */
static bool step_provisional(walker *self) {
    if (self->closer) {
        bool opens_function = self->opcode == self->closer - 2 && self->count == 5;
        self->closer = 0;
        return opens_function;
    }
    if (self->count == 1 &&
        (self->opcode == PROVISIONAL_OP_FUNCTION_END || self->opcode == OP_FUNCTION_END)) {
        self->closer = self->opcode;
        self->complete_size = self->at + 4;
    }
    return true;
}

/* False if the outcome depends on bytes that have not come yet. */
static bool walk(walker *self, bool more_follows) {
    bool is_provisional = load_word(self->bytes.data + 4, self->big_endian) == PROVISIONAL_VERSION;
    for (; view_holds(self->bytes, self->at, 4); self->at += (size_t)self->count * 4) {
        uint32_t first = operand(self, 0);
        self->opcode = first & 0xffff;
        self->count = first >> 16;
        if (!self->count || self->opcode >= PLAUSIBLE_OPCODES)
            return true;
        /* A module that opens in this instruction's last bytes must be seen too. */
        size_t size = (size_t)self->count * 4;
        if (!view_holds(self->bytes, self->at, size + (more_follows ? OPENING_SIZE : 0)))
            break;
        if (!is_clear_to(self, self->at + size) || !(is_provisional ? step_provisional(self) : step(self)))
            return true;
    }
    return !more_follows;
}

size_t ushi_scan_measure_module(view bytes, bool more_follows) {
    if (!opens_module(bytes, 0))
        return more_follows && bytes.size < OPENING_SIZE ? UNDECIDED : NO_FIND;
    walker self;
    memset(&self, 0, offsetof(walker, defined));
    self.bytes = bytes;
    self.big_endian = load32(bytes.data) != SPIRV_MAGIC;
    self.bound = operand(&self, 3);
    self.at = self.searched = HEADER_SIZE;
    /* Only ids below the bound are looked up, and most bounds are small. */
    size_t set_size = MIN(self.bound / 8 + 1, sizeof self.defined);
    memset(self.defined, 0, set_size);
    memset(self.wanted, 0, set_size);
    if (!walk(&self, more_follows))
        return UNDECIDED;
    /* A new function that breaks off in its body, or one that never came, shows a module cut short. */
    return self.has_block || self.missing_count ? NO_FIND : self.complete_size;
}
