// The listing's tokens, which are read from its ANSI colours, and where each name is defined.

const COLOR_CODE = /\x1b\[([\d;]*)m/;
const EVERY_COLOR_CODE = new RegExp(COLOR_CODE, "g");
const TOKEN_KINDS = {
  31: "literal",
  32: "string",
  33: "use",
  34: "definition",
  36: "type",
  "1;30": "comment",
};

// A string may run over several lines, so each line starts with the colour that was left open.
function coloredLines(listing) {
  let open = "";
  return listing
    .replace(/\n$/, "")
    .split("\n")
    .map((text) => {
      const line = open + text,
        last = line.lastIndexOf("\x1b");
      open =
        last < 0 || line.startsWith("\x1b[0m", last) ? "" : line.slice(last, line.indexOf("m", last) + 1);
      return line;
    });
}

function tokensOf(line) {
  const pieces = line.split(COLOR_CODE),
    tokens = [];
  for (let index = 0; index < pieces.length; index += 2)
    if (pieces[index]) tokens.push({ kind: TOKEN_KINDS[pieces[index - 1]], text: pieces[index] });
  return tokens;
}

const definedIn = (line) => Array.from(line.matchAll(/\x1b\[34m *([^\x1b]*)/g), (found) => found[1]);

// Each of these gives a function from a use (its line's index, its text and the text after it) to the index of
// the line that defines it.

function spirvDefinitions(colored) {
  const lines = new Map();
  colored.forEach((line, index) => definedIn(line).forEach((name) => lines.set(name, index)));
  return (index, name) => lines.get(name);
}

function dxilDefinitions(colored, plain) {
  const globals = new Map(),
    functionOfLine = [];
  let current;
  colored.forEach((line, index) => {
    if (plain[index].startsWith("define ")) current = { start: index, locals: new Map() };
    functionOfLine.push(current);
    for (const name of definedIn(line)) {
      if (!current || name[0] === "@") globals.set(name, index);
      else current.locals.set(name[0] === "%" ? name : `%${name}`, index); // A label has no sigil.
    }
    if (plain[index] === "}") current = undefined;
  });
  return (index, name, after) => {
    const owner = functionOfLine[index],
      local = owner?.locals.get(name);
    // A type may have a value's name, but only a type has a value or a star after it.
    const isType = globals.has(name) && /^(\*| [%@]| undef| zeroinitializer)/.test(after);
    // The entry block's number is never printed.
    return (
      (isType ? undefined : local) ?? globals.get(name) ?? (/^%\d+$/.test(name) ? owner?.start : undefined)
    );
  };
}

// A listing may hold a level 9 program too, and each phase of a hull shader declares its own registers.
function dxbcDefinitions(colored, plain) {
  const scopeOfLine = [];
  let program = new Map();
  let phase = program;
  const declare = (name, index, mask = "") => {
    for (const key of [name, ...[...mask].map((letter) => `${name}.${letter}`)])
      if (!phase.has(key)) phase.set(key, index);
  };
  colored.forEach((line, index) => {
    const text = plain[index].trimStart();
    if (/^[a-z]+_\d_/.test(text)) phase = program = new Map();
    if (/^hs_\w+_phase/.test(text)) phase = new Map();
    scopeOfLine.push({ program, phase });
    if (text.startsWith("dcl_temps")) declare("r", index);
    if (text.startsWith("dcl_immediateConstantBuffer")) declare("icb", index);
    if (text.startsWith("dcl_indexrange")) return;
    for (const name of definedIn(line)) declare(name.toLowerCase(), index, /\.([xyzw]+)\b/.exec(text)?.[1]);
  });
  return (index, text, after) => {
    const { program, phase } = scopeOfLine[index];
    const name = /^r\d+$/.test(text) ? "r" : text.toLowerCase();
    return phase.get(name + after.slice(0, 2)) ?? phase.get(name) ?? program.get(name);
  };
}

function readListing(format, listing) {
  const colored = coloredLines(listing);
  const lines = colored.map((line) => line.replace(EVERY_COLOR_CODE, ""));
  const finders = { spirv: spirvDefinitions, dxil: dxilDefinitions, dxbc: dxbcDefinitions };
  const findDefinition = finders[format](colored, lines);
  const tokensAt = (index) => {
    let end = 0;
    return tokensOf(colored[index]).map((token) => {
      end += token.text.length;
      return token.kind === "use"
        ? { ...token, target: findDefinition(index, token.text, lines[index].slice(end, end + 20)) }
        : token;
    });
  };
  return { lines, tokensAt };
}

function readSource(text) {
  const lines = text
    .replace(/^\ufeff/, "")
    .replace(/\r?\n$/, "")
    .split(/\r\n|\r|\n/)
    .map(visible);
  return { lines, tokensAt: (index) => [{ text: lines[index] }] };
}
