// Buffers drawn as bytes. A drawing is a list of spans, and what lies between them is padding.

const ROW_BYTES = 16;
const MOST_SPANS = 400;
const HUES = [215, 160, 275, 30, 190, 335, 95, 245];
// Nested structs are opened as deep as fits, since a few bytes of shader can nest billions of members.
const DEPTHS = [16, 6, 4, 3, 2, 1, 0];

const componentBytes = (type) => (type.type_kind === "pointer" ? 8 : (type.width ?? 0) / 8);
const elementBytes = (type) => componentBytes(type) * (type.rows ?? 1) * (type.columns ?? 1);
const hasLayout = (member) => member.offset !== undefined;

// A use is a boolean that holds for all inside a value, or a list with a use for each member. It is undefined
// where the file cannot tell.
const useOfMember = (use, index) => (Array.isArray(use) ? use[index] : use);

// `collect` returns null if a depth has too many members. Depth 0 always works.
const asDeepAsFits = (collect) => DEPTHS.reduce((found, depth) => found ?? collect(depth), null);

// Counts the bytes that hold values. `known` caches the count for each struct.
function dataBytes(structs, type, known) {
  const index = type.struct_index;
  if (index !== undefined && !known.has(index)) {
    // Bit fields share a word.
    const byOffset = new Map(
      structs[index].map((member) => [member.offset, dataBytes(structs, member, known)]),
    );
    known.set(
      index,
      [...byOffset.values()].reduce((sum, bytes) => sum + bytes, 0),
    );
  }
  return (type.dimensions ?? []).reduce(
    (bytes, { length }) => bytes * length,
    known.get(index) ?? elementBytes(type),
  );
}

// The number of a buffer's elements is not known, so their padding is given for one.
function paddingOf(structs, block, size, known) {
  const array = openEndOf(structs, block);
  const fixed = Math.max(size, array?.offset ?? 0) - (block.offset ?? 0) - dataBytes(structs, block, known);
  const element = array && { ...array, dimensions: array.dimensions.slice(1) };
  const repeated = array ? array.dimensions[0].stride - dataBytes(structs, element, known) : 0;
  const phrase = (bytes, where = "") => bytes > 0 && `${counted(bytes, "byte")} of padding${where}`;
  return [phrase(fixed, block.stride ? " in each element" : ""), phrase(repeated, " in each element")];
}

class SpanList {
  spans = [];
  steps = 0;

  constructor(structs) {
    this.structs = structs;
  }

  add(start, size, label, note) {
    if (size > 0)
      this.spans.push({ start, end: start + size, label, note, owner: this.owner, used: this.used });
  }

  addValue(type, start, label, depth, dimension = 0) {
    if (dimension < (type.dimensions?.length ?? 0)) this.addArray(type, start, label, depth, dimension);
    else if (type.struct_index !== undefined) this.addStruct(type, start, label, depth);
    else if (type.matrix_stride) this.addMatrix(type, start, label);
    else this.add(start, elementBytes(type), label, type.type.replace(/(\[\d*\])+$/, ""));
  }

  addMember(member, start, label, depth) {
    const isNested = member.struct_index !== undefined || member.dimensions;
    const outerUse = this.used;
    this.used = member.used;
    if (isNested && !depth) this.add(start, Number(member.size), label, member.type);
    else this.addValue(member, start, label, depth - 1);
    this.used = outerUse;
  }

  addStruct(type, start, label, depth) {
    for (const [index, shared] of this.structs[type.struct_index].entries()) {
      if (!this.takeStep()) return;
      const member = { ...shared, used: useOfMember(this.used, index) };
      if (hasLayout(member)) this.addMember(member, start + member.offset, `${label}.${member.name}`, depth);
    }
  }

  addMatrix(type, start, label) {
    const byRows = type.major === "row";
    const [count, length] = byRows ? [type.rows, type.columns] : [type.columns, type.rows];
    for (let index = 0; index < Math.min(count, ROW_BYTES); index++)
      this.add(
        start + index * type.matrix_stride,
        length * componentBytes(type),
        label,
        `${byRows ? "row" : "column"} ${index}`,
      );
  }

  // The first elements show the pattern, and one span stands for the rest.
  addArray(type, start, label, depth, dimension) {
    const { length, stride = 0 } = type.dimensions[dimension];
    const shown =
      length && length <= 4 && length * stride <= 128 ? length : length > 1 && stride <= 32 ? 2 : 1;
    for (let index = 0; index < shown; index++) {
      if (!this.takeStep()) return;
      this.addValue(type, start + index * stride, `${label}[${index}]`, depth, dimension + 1);
    }
    const rest = start + shown * stride;
    if (!length) {
      this.add(rest, stride, `${label}[1…]`, "and so on");
    } else if (length > shown) {
      // Direct3D does not pad the last element.
      const end = Math.min(
        start + length * stride,
        dimension ? Infinity : start + Number(type.size ?? Infinity),
      );
      this.add(
        rest,
        end - rest,
        `${label}[${shown}${length - 1 > shown ? `…${length - 1}` : ""}]`,
        counted(length - shown, "more element"),
      );
    }
  }

  // Empty structs add no spans, but visiting them takes time, so they count too.
  takeStep() {
    return this.spans.length <= MOST_SPANS && ++this.steps <= 20 * MOST_SPANS;
  }
}

function spansOf(structs, members) {
  return asDeepAsFits((depth) => {
    const list = new SpanList(structs);
    for (const member of members.filter(hasLayout).sort((a, b) => a.offset - b.offset)) {
      list.owner = member;
      if (list.spans.length >= MOST_SPANS && !depth) {
        const end = members.reduce((most, each) => Math.max(most, (each.offset ?? 0) + Number(each.size)), 0);
        list.add(member.offset, end - member.offset, `${member.name} …`, "and the members after it");
        break;
      }
      list.addMember(member, member.offset, member.name, depth);
      if (depth && !list.takeStep()) return null;
    }
    return list.spans;
  });
}

// Returns spans that cover the bytes once, in order. Members that share bytes share a span.
function withPadding(spans, start, size) {
  const tiles = [];
  let at = start;
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    if (span.start > at) tiles.push({ start: at, end: span.start });
    if (span.end > at) tiles.push({ ...span, start: Math.max(at, span.start) });
    else if (tiles.length) tiles.at(-1).label += `, ${span.label}`;
    at = Math.max(at, span.end);
  }
  if (size > at) tiles.push({ start: at, end: size });
  return tiles;
}

function markOwner(element, { owner, used }) {
  element.dataset.member = owner.index;
  element.style.setProperty("--hue", HUES[owner.index % HUES.length]);
  element.classList.toggle("unused", used === false);
  return element;
}

// A narrow cell has room for only the end of a member's path.
const labelFor = (label, bytes) => (label.length > 3.5 * bytes ? label.replace(/^.*\.(?=.)/s, "…") : label);

function drawBytes(tiles, gap = "Padding") {
  const grid = make(
    "div.bytes",
    make(
      "div.ruler",
      make("span"),
      [0, 4, 8, 12].map((byte) => make("span", `+${byte}`)),
    ),
  );
  let row, rowStart;
  const addCell = (tile, start, end) => {
    const column = start % ROW_BYTES;
    if (rowStart !== start - column)
      grid.append((row = make("div.row", make("span.offset", (rowStart = start - column)))));
    const size = counted(tile.end - tile.start, "byte");
    const cell = tile.owner
      ? markOwner(
          make("span.cell", make("b", labelFor(tile.label, end - start)), make("small", tile.note)),
          tile,
        )
      : make("span.cell.padding", make("small", end - start > ROW_BYTES ? `${gap}: ${size}` : end - start));
    cell.title = visible(
      `${tile.label ?? gap}: ${size} at ${tile.start}${tile.used === false ? ", unused" : ""}`,
    );
    cell.style.gridColumn = `${column + 2} / span ${Math.min(end - start, ROW_BYTES)}`;
    cell.classList.toggle("folded", end - start > ROW_BYTES);
    row.append(cell);
  };
  // A tile is the end of a row, then whole rows, which are folded into one, then the start of a row.
  for (const tile of tiles) {
    const first = Math.min(tile.end, Math.ceil(tile.start / ROW_BYTES) * ROW_BYTES);
    const last = Math.max(first, tile.end - (tile.end % ROW_BYTES));
    for (const [start, end] of [
      [tile.start, first],
      [first, last],
      [last, tile.end],
    ])
      if (end > start) addCell(tile, start, end);
  }
  return grid;
}

function memberTable(structs, members, uses) {
  const rows = asDeepAsFits((deepest) => {
    const found = [];
    const add = (list, base, depth, parent) =>
      list.every((member, index) => {
        const used = parent ? useOfMember(parent.used, index) : member.used;
        const row = { ...member, at: base + member.offset, depth, used, owner: parent?.owner ?? member };
        if (parent) row.thing = parent.thing && [...parent.thing, index];
        found.push(row);
        if (depth < deepest && member.struct_index !== undefined)
          add(structs[member.struct_index], row.at, depth + 1, row);
        return found.length <= MOST_SPANS || !deepest;
      });
    return add(members, 0, 0) ? found : null;
  });
  return table(
    [
      ["Offset", "number", (row) => !Number.isNaN(row.at) && row.at],
      ["Size", "number", (row) => (hasLayout(row) || row.size > 0) && row.size],
      [
        "Member",
        "name",
        (row) => [!row.depth && make("i.swatch"), indented(row.name, row.depth && row.depth + 1)],
      ],
      ["Type", "type", (row) => row.type],
      ["Code", "number", (row) => row.used !== false && uses.linkTo(row.thing)],
      [
        "Notes",
        "notes",
        (row) => [
          row.used === false && unusedTag(),
          row.used?.length === 0 && unknownTag("use of its members unknown"),
          ...tags([
            labelled("stride", row.array_stride),
            row.major && `${row.major}-major`,
            row.bit_width && `bits ${row.bit_offset}–${row.bit_offset + row.bit_width - 1}`,
          ]),
        ],
      ],
    ],
    rows,
    markOwner,
  );
}

function highlightMembers(card) {
  card.onpointerover = ({ target }) => {
    const member = target.closest("[data-member]")?.dataset.member;
    for (const element of card.querySelectorAll("[data-member]"))
      element.classList.toggle("lit", element.dataset.member === member);
  };
  return card;
}

// With no members to draw, the bytes that the code reads stand in for them.
function drawReadRanges({ read_ranges }, size) {
  const spans = read_ranges.slice(0, MOST_SPANS).map(({ offset, size: length }, index) => ({
    start: offset,
    end: length === undefined ? Math.max(size, offset + ROW_BYTES) : offset + length,
    label: length === undefined ? "may be read" : "read",
    note: length === undefined && "computed index",
    owner: { index },
  }));
  const isCut = read_ranges.length > MOST_SPANS;
  return [
    drawBytes(withPadding(spans, 0, isCut ? 0 : size), "Not read"),
    isCut && make("p.note", `And ${counted(read_ranges.length - MOST_SPANS, "more range")}.`),
  ];
}

function membersOf(structs, block, size) {
  const isStruct = (type) => type.struct_index !== undefined && !type.dimensions;
  const whole = {
    ...block,
    name: block.stride ? "element" : "value",
    offset: 0,
    size,
    index: 0,
    used: block.members_used,
  };
  if (!isStruct(block)) return block.type ? [whole] : [];
  const members = structs[block.struct_index].map((member, index) => ({
    ...member,
    index,
    thing: block.thing && [...block.thing, index],
    used: block.members_used?.[index],
  }));
  const [first] = members;
  // A ConstantBuffer<T> has a single member, so T's members are shown instead.
  if (members.length !== 1 || !isStruct(first) || first.offset) return members;
  return structs[first.struct_index].map((member, index) => ({
    ...member,
    index,
    thing: first.thing && [...first.thing, index],
    used: useOfMember(first.used, index),
  }));
}

function drawBuffer(structs, block, known, uses) {
  const size = Number(block.stride ?? block.size ?? 0),
    start = block.offset ?? 0;
  const members = membersOf(structs, block, size);
  const unusedCount = members
    .map((member) => member.used)
    .flat(Infinity)
    .filter((used) => used === false).length;
  const isLaidOut = members.some(hasLayout);
  const isOpenEnded = openEndOf(structs, block) !== null;
  const heading = make(
    "h3",
    nameOf(block) && make("code", nameOf(block)),
    make("span.tag.strong", block.label),
    tags([
      block.stride
        ? `stride ${block.stride}`
        : (size > 0 || (!isOpenEnded && isGiven(block.size))) && counted(size, "byte"),
      isOpenEnded && "runtime array",
      block.layout,
      ...(block.passers ?? []),
      ...(isLaidOut ? paddingOf(structs, block, size, known) : []),
    ]),
    unusedCount > 0 && make("span.tag.warning", counted(unusedCount, "unused member")),
    block.isBound &&
      isLaidOut &&
      block.struct_index !== undefined &&
      !block.members_used &&
      unknownTag("use of its members unknown"),
    uses.linkTo(block.thing),
  );
  if (!members.length)
    return make(
      "div.card",
      heading,
      make("p.note", "The file does not record its members."),
      block.read_ranges && drawReadRanges(block, size),
    );
  // SPIR-V leaves a payload's offsets to the driver.
  if (!isLaidOut)
    return make(
      "div.card",
      heading,
      make("p.note", "The file states no offsets for it."),
      memberTable(structs, members, uses),
    );
  return highlightMembers(
    make(
      "div.card.buffer",
      heading,
      make(
        "div.layout",
        drawBytes(withPadding(spansOf(structs, members), start - (start % ROW_BYTES), size)),
        memberTable(structs, members, uses),
      ),
    ),
  );
}

// Entry points that pass the same type in the same role share one drawing.
function passedData({ entry_points }) {
  const found = new Map();
  const add = (entry, data, label, direction) => {
    if (!data.type) return;
    const key = `${label} ${data.struct_index} ${data.type}`;
    if (!found.has(key))
      found.set(key, { ...data, name: data.type, label, into: new Set(), from: new Set() });
    found.get(key)[direction].add(entry.name ?? words(entry.stage));
  };
  for (const entry of entry_points) {
    for (const payload of entry.payloads ?? [])
      add(entry, payload, words(payload.kind), payload.outgoing ? "from" : "into");
    for (const record of entry.node?.inputs ?? []) add(entry, record, "node record", "into");
    for (const record of entry.node?.outputs ?? []) add(entry, record, "node record", "from");
  }
  return [...found.values()].map((data) => ({
    ...data,
    passers: ["from", "into"].map((direction) => labelled(direction, firstFew([...data[direction]]))),
  }));
}

function drawBuffers({ reflection, uses }) {
  // A member with no name is shown by its index.
  for (const members of reflection.structs) members.forEach((member, index) => (member.name ||= `#${index}`));
  const bound = (labelOf, items) =>
    items
      .map((item, index) => ({ ...item, label: labelOf(item, index), isBound: true }))
      .filter((item) => isGiven(item.size ?? item.stride));
  const blocks = [
    ...bound((item) => slotOf(item) ?? words(item.kind), sortedResources(reflection)),
    ...bound((_, index) => `heap access ${index}`, reachable(reflection, "heap_access")),
    ...bound(() => "push constants", reachable(reflection, "push_constants")),
    ...bound(() => "shader record", reachable(reflection, "shader_record")),
    ...passedData(reflection),
    ...(reflection.pointer_targets ?? [])
      .filter((item) => reflection.structs[item.struct_index]?.some(hasLayout))
      .map((item) => ({ ...item, label: "pointer target" })),
  ];
  const known = new Map();
  return blocks.length
    ? cards(blocks, (block) => drawBuffer(reflection.structs, block, known, uses))
    : nothing("The shader has no buffer with a layout.");
}
