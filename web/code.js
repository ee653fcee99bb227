// The listing with its tokens and instructions, from the columns that src/present/page_code.c writes.

// In the order of ush_token_kind.
const TOKEN_KINDS = ["comment", "literal", "string", "type", "use", "definition", "reference"];
const [USE, DEFINITION, REFERENCE] = [4, 5, 6];
const NONE = 0xffffffff;
const LINE_FEED = 10;

function runningSums(differences) {
  let sum = 0;
  return new Uint32Array(differences.length).map((_, index) => (sum += differences[index]));
}

// The index of the last item that is not above `value`, or -1.
function lastUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function addTo(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

const sortedOnce = (lines) => [...new Set(lines)].sort((a, b) => a - b);

// Lines, tokens and instructions go by their indices.
class Code {
  decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  constructor(record, bytes) {
    const { functions, references, positions, files, names } = record;
    Object.assign(this, { bytes, functions, references, positions, files, names });
    this.lineStarts = [0];
    for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1))
      this.lineStarts.push(at + 1);
    this.lines = this.decoder.decode(bytes).split(/\r?\n/).slice(0, -1);
    this.readInstructions(record.instructions);
    this.readTokens(record.tokens);
  }

  readInstructions({ starts, sizes, offsets, positions }) {
    this.offsets = runningSums(offsets);
    this.positionOf = runningSums(positions);
    this.instructionOnLine = new Int32Array(this.lines.length).fill(-1);
    this.linesOfPosition = new Map();
    runningSums(starts).forEach((start, index) => {
      if (!sizes[index]) return;
      const line = this.lineAt(start);
      this.instructionOnLine.fill(index, line, this.lineAt(start + sizes[index]) + 1);
      if (this.positionOf[index] !== NONE) addTo(this.linesOfPosition, this.positionOf[index], line);
    });
  }

  readTokens({ gaps, sizes, kinds, identities }) {
    Object.assign(this, { sizes, kinds, definitions: new Map(), linesOfReference: new Map() });
    this.starts = new Uint32Array(kinds.length);
    this.identities = new Uint32Array(kinds.length).fill(NONE);
    const latest = TOKEN_KINDS.map(() => 0);
    let [end, named] = [0, 0];
    kinds.forEach((kind, index) => {
      this.starts[index] = end + gaps[index];
      end += gaps[index] + sizes[index];
      if (kind < USE) return;
      const identity = (this.identities[index] = latest[kind] += identities[named++]);
      if (kind === DEFINITION) this.definitions.set(identity, index);
      if (kind === REFERENCE && this.isInstruction(this.lineOfToken(index)))
        addTo(this.linesOfReference, identity, this.lineOfToken(index));
    });
  }

  lineAt = (offset) => lastUpTo(this.lineStarts, offset);
  lineOfToken = (token) => this.lineAt(this.starts[token]);
  isInstruction = (line) => this.instructionOnLine[line] >= 0;
  textBetween = (start, end) => this.decoder.decode(this.bytes.subarray(start, end));
  textOfToken = (token) => this.textBetween(this.starts[token], this.starts[token] + this.sizes[token]);

  // These cover the line. What lies between the listing's tokens has no kind. A string may span lines.
  tokensOf(line) {
    let [at, end] = [this.lineStarts[line], this.lineStarts[line + 1] - 1];
    if (end > at && this.bytes[end - 1] === 13) end--;
    const tokens = [];
    const takeUpTo = (stop, facts) => {
      if (stop > at) tokens.push({ text: this.textBetween(at, (at = stop)), ...facts });
    };
    for (let index = Math.max(0, lastUpTo(this.starts, at)); this.starts[index] < end; index++) {
      takeUpTo(this.starts[index]);
      takeUpTo(Math.min(end, this.starts[index] + this.sizes[index]), {
        kind: TOKEN_KINDS[this.kinds[index]],
        identity: this.identities[index],
      });
    }
    takeUpTo(end);
    return tokens;
  }

  tokensWith(kind, identity) {
    const found = [];
    for (let at = -1; (at = this.identities.indexOf(identity, at + 1)) >= 0;)
      if (this.kinds[at] === kind) found.push(at);
    return found;
  }

  definingLine(identity) {
    return this.definitions.has(identity) ? this.lineOfToken(this.definitions.get(identity)) : undefined;
  }

  positionOnLine = (line) => this.positions[this.positionOf[this.instructionOnLine[line]]];

  // As `unshade lines --at` takes it.
  placeOnLine(line) {
    const instruction = this.instructionOnLine[line];
    if (!this.isInstruction(line)) return null;
    const owner = this.functions.findLast((each) => each.first_instruction <= instruction);
    const offset = this.offsets[instruction];
    return {
      name: `${owner.name}:${instruction - owner.first_instruction}`,
      offset: offset !== NONE && offset,
    };
  }

  // The position, and then each call that it was inlined at.
  *callsFrom(position) {
    for (; position; position = this.positions[position.inlined_at]) yield position;
  }

  // The lines of code from a line of one of the page's sources. A call has those that were inlined at it.
  linesFrom(source, line) {
    if (!this.positionsFrom) {
      this.positionsFrom = new Map();
      for (const index of this.linesOfPosition.keys())
        for (const call of this.callsFrom(this.positions[index]))
          addTo(this.positionsFrom, `${this.files[call.file].source}:${call.line}`, index);
    }
    const positions = this.positionsFrom.get(`${source}:${line}`) ?? [];
    return sortedOnce(positions.flatMap((index) => this.linesOfPosition.get(index)));
  }
}
