// The listing's section. Its addresses are a line, a trail, or both:
//
//   L120                 a line
//   users/18             the lines that use the value, label or register with this identity
//   name/4               the lines whose annotation has this reference
//   uses/resource/0/2    the lines that reach a binding or a member; see uses.js
//   from/1/40            the lines that came from line 40 of source file 1
//   users/18/L120        a trail, opened at a line

const LONGEST_FILE_LABEL = 18;
const MOST_CALLS_SHOWN = 12;

class ListingView {
  constructor({ file, code, uses, sources }, page) {
    Object.assign(this, { code, uses, sourceFiles: sources.files ?? [] });
    const widest = (items, width) => items.reduce((most, item) => Math.max(most, width(item)), 0);
    this.viewer = new Viewer("listing", page);
    this.viewer.field.placeholder += " ( / )";
    this.viewer.show({
      lines: code.lines,
      content: code.bytes,
      fileName: `${file ?? "listing"}.txt`,
      linkWidth: widest(code.positions, ({ line }) => String(line).length + 1),
      fileWidth: code.files.length > 1 ? widest(code.files, (each) => this.fileLabel(each).length) : 0,
      address: (number) => `L${number}`,
      tokensAt: (line) => this.tokensAt(line),
      gutterAt: (line) => this.gutterAt(line),
      describe: (line) => this.describe(line),
    });
    this.element = this.viewer.element;
  }

  fileLabel({ name }) {
    const label = visible(withoutFolders(name));
    return `${label.length > LONGEST_FILE_LABEL ? `…${label.slice(1 - LONGEST_FILE_LABEL)}` : label}:`;
  }

  addressOf({ kind, identity }, line) {
    if (identity === undefined || identity === NONE) return undefined;
    if (kind === "reference") return `name/${identity}/L${line + 1}`;
    if (kind === "definition") return `users/${identity}`;
    // A temporary register has no definition, but it has other uses.
    return `users/${identity}/L${(this.code.definingLine(identity) ?? line) + 1}`;
  }

  tokensAt(line) {
    const tokens = this.code
      .tokensOf(line)
      .map((token) => ({ ...token, address: this.addressOf(token, line) }));
    const opener = tokens[tokens.findIndex((token) => token.kind === "reference") - 1];
    if (opener) opener.opensAnnotation = true;
    return tokens;
  }

  // It is a link only if the page has that line.
  sourceLink(position, ...label) {
    const { source } = this.code.files[position.file];
    const hasLine = this.sourceLine(position) !== undefined;
    return hasLine ? link(`S${source}:${position.line}`, label) : make("span", label);
  }

  sourceLine({ file, line }) {
    const source = this.sourceFiles[this.code.files[file].source];
    return source && linesOfSource(source)[line - 1];
  }

  gutterAt(line) {
    const position = this.code.positionOnLine(line);
    if (!position) return null;
    const file = this.code.files[position.file];
    const element = having(this.sourceLink(position), { title: visible(`${file.name}:${position.line}`) });
    element.dataset.label = position.line;
    if (this.code.files.length > 1) element.dataset.file = this.fileLabel(file);
    return element;
  }

  describe(line) {
    const place = this.code.placeOnLine(line);
    if (!place) return "Select an instruction to see its index and its source line.";
    const calls = [...this.code.callsFrom(this.code.positionOnLine(line))];
    const reached = this.code.tokensOf(line).filter((token) => token.kind === "reference");
    const describeCall = (call, index) => {
      const name = withoutFolders(this.code.files[call.file].name);
      const label = [name, call.line, call.column].filter(isGiven).join(":");
      const owner = this.code.names[call.function];
      return make("span", index > 0 && "inlined at ", this.sourceLink(call, label), owner && ` in ${owner}`);
    };
    return [
      make("b", place.name),
      reached.length > 0 && make("span.reached", reached.map((token) => token.text).join(", ")),
      isGiven(place.offset) && make("span", `offset ${hex(place.offset)}`),
      calls.slice(0, MOST_CALLS_SHOWN).map(describeCall),
      calls.length > MOST_CALLS_SHOWN &&
        make("span", `and ${counted(calls.length - MOST_CALLS_SHOWN, "more call")}`),
      calls.length
        ? make("code", this.sourceLine(calls[0])?.trim().slice(0, LONGEST_NAME))
        : make("span", "no source line"),
    ];
  }

  tokenTrail(kind, identity, verb) {
    const tokens = this.code.tokensWith(kind, identity);
    const named = tokens[0] ?? (kind === USE ? this.code.definitions.get(identity) : undefined);
    if (named === undefined) return null;
    const kinds = kind === USE ? ["use", "definition"] : ["reference"];
    return {
      lines: sortedOnce(tokens.map(this.code.lineOfToken)),
      about: `${verb} ${this.code.textOfToken(named)}`,
      marks: (token) => token.identity === identity && kinds.includes(token.kind),
      fallback: this.code.lineOfToken(named),
    };
  }

  findTrail([sort, ...rest]) {
    const [first, second] = rest.map(Number);
    if (sort === "users") return this.tokenTrail(USE, first, "using");
    if (sort === "name") return this.tokenTrail(REFERENCE, first, "reaching");
    if (sort === "from" && this.sourceFiles[first]) {
      const about = `from ${withoutFolders(this.sourceFiles[first].name)}:${second}`;
      return { lines: this.code.linesFrom(first, second), about };
    }
    const found = sort === "uses" && this.uses.find([rest[0], ...rest.slice(1).map(Number)]);
    if (!found) return null;
    const references = new Set(found.references);
    const marks = (token) => token.kind === "reference" && references.has(token.identity);
    return { lines: found.lines, about: `reaching ${found.name}`, marks };
  }

  trailAt(address) {
    const trail = address && this.findTrail(address.split("/"));
    return trail ? { ...trail, address } : null;
  }

  // False if the address is not the listing's.
  open(address) {
    const [, trailAddress, number] = /^(.*?)(?:(?:^|\/)L(\d+))?$/s.exec(address);
    const trail = this.trailAt(trailAddress);
    const isLine = number >= 1 && number <= this.code.lines.length;
    if (!trail && !isLine) return false;
    if (trail) this.viewer.setTrail(trail);
    // In SPIR-V, names and decorations are the first to use an id.
    this.viewer.enter(
      isLine ? number - 1 : (trail.lines.find(this.code.isInstruction) ?? trail.lines[0] ?? trail.fallback),
    );
    return true;
  }

  get view() {
    return this.viewer.view;
  }

  restore(view) {
    this.viewer.restore(view, this.trailAt(view.trail));
  }
}
