// The source's section. The address S1:40 is line 40 of file 1.

const splitSources = new WeakMap();

const withoutFolders = (path) => path.replace(/^.*[\\/]/s, "");

// Compilers end a line at LF, CRLF or a lone CR.
function linesOfSource(file) {
  if (!splitSources.has(file)) {
    const text = file.text.replace(/^\ufeff/, "").replace(/(\r\n|\r|\n)$/, "");
    splitSources.set(file, text.split(/\r\n|\r|\n/).map(visible));
  }
  return splitSources.get(file);
}

const fromHex = (digits) =>
  new Uint8Array(digits.length / 2).map((_, index) => parseInt(digits.slice(2 * index, 2 * index + 2), 16));

function drawCompilation(sources) {
  const facts = factList([
    ["Entry point", sources.entry_point],
    ["Profile", sources.profile],
    ["Defines", tags(sources.defines ?? [])],
    ["Arguments", sources.arguments?.length > 0 && make("code", sources.arguments.join(" "))],
  ]);
  return facts && make("div.card", facts);
}

function drawMissingSource({ sources, code }) {
  const named = code?.files.map((file) => file.name).filter(isGiven) ?? [];
  const advice = `Its lines are in ${firstFew(named)}. To show them, make the page with `;
  return make(
    "div.cards",
    named.length > 0 && sources.files
      ? make("p.problem", "It holds no source. ", advice, make("code", "--source-dir"), ".")
      : problem(sources),
    sources.arguments?.length > 0 && drawCompilation(sources),
  );
}

class SourceView {
  constructor({ sources, code }, page) {
    Object.assign(this, { code, files: sources.files });
    const options = this.files.map((file) => make("option", file.name || "(no name)"));
    this.chooser = having(make("select", options), {
      ariaLabel: "Source file",
      onchange: () => this.choose(this.chooser.selectedIndex),
    });
    this.viewer = new Viewer("source", page, this.chooser);
    this.choose(
      Math.max(
        0,
        this.files.findIndex((file) => file.name === sources.main_file),
      ),
    );
    this.element = make("div.cards", drawCompilation(sources), this.viewer.element);
  }

  choose(index) {
    if (index === this.index) return;
    const file = this.files[index],
      lines = linesOfSource(file);
    this.chooser.selectedIndex = this.index = index;
    this.viewer.show({
      lines,
      content: file.bytes ? fromHex(file.bytes) : file.text,
      fileName: withoutFolders(file.name) || "source.txt",
      linkWidth: this.code?.positions.length ? grouped(this.code.offsets.length).length + 3 : 0,
      address: (number) => `S${index}:${number}`,
      tokensAt: (line) => [{ text: lines[line] }],
      gutterAt: (line) => this.gutterAt(line + 1),
    });
  }

  gutterAt(number) {
    const count = this.code?.linesFrom(this.index, number).length;
    if (!count) return null;
    const title = `Show its ${counted(count, "instruction")}`;
    const element = having(link(`from/${this.index}/${number}`), { title });
    element.dataset.label = `${grouped(count)} ›`;
    return element;
  }

  // False if the address is not the source's.
  open(address) {
    const [, index, number] = /^S(\d+):(\d+)$/.exec(address)?.map(Number) ?? [];
    if (!this.files[index] || !(number >= 1 && number <= linesOfSource(this.files[index]).length))
      return false;
    this.choose(index);
    this.viewer.enter(number - 1);
    return true;
  }

  get view() {
    return { ...this.viewer.view, file: this.index };
  }

  restore(view) {
    this.choose(view.file);
    this.viewer.restore(view);
  }
}
