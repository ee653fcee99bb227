// Building blocks. The scripts are joined into one module, in the order that Embed.cmake gives.

// Controls, line separators and changes of direction, which would hide or reorder the text around them.
const UNPRINTABLE = /[\0-\x08\n-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const ROWS_A_PAGE = 200;

function visible(text) {
  const escapeByte = (byte) => "\\x" + byte.toString(16).padStart(2, "0");
  return String(text).replace(UNPRINTABLE, (found) =>
    [...new TextEncoder().encode(found)].map(escapeByte).join(""),
  );
}

const isGiven = (value) => value !== undefined && value !== null && value !== false && value !== "";

// "td.number" is a tag and its classes. A child that is not a DOM node becomes text, never markup.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const child of children.flat(3).filter(isGiven))
    element.append(child instanceof Node ? child : visible(child));
  return element;
}

const having = (element, properties) => Object.assign(element, properties);
const button = (label, onclick) => having(make("button", label), { type: "button", onclick });
const link = (address, ...label) => having(make("a", label), { href: `#${address}` });
const grouped = (number) => number.toLocaleString("en-US");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
const hex = (number) => "0x" + number.toString(16);
const words = (key) => key?.replaceAll("_", " ");
const sentence = (text) => text[0].toUpperCase() + text.slice(1);
const nameOf = (item) => item.name || item.struct;
const tags = (texts) => texts.filter(isGiven).map((text) => make("span.tag", text));
const unusedTag = () => make("span.tag.warning", "unused");
const unknownTag = (text = "unknown") => make("span.tag.unknown", text);
const flagsOf = (item) =>
  Object.keys(item)
    .filter((key) => item[key] === true)
    .map(words);
const labelled = (label, value) => isGiven(value) && `${label} ${value}`;
const withCode = (text) => text.split("`").map((piece, index) => (index % 2 ? make("code", piece) : piece));
const problem = (record) => make("p.problem", withCode(sentence(record.problem)), ".");
const nothing = (text) => make("p.problem", text);

function onResize(element, react, signal) {
  const observer = new ResizeObserver(react);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

// Puts items into `parent` a page at a time, and returns the button that shows the next page.
function paged(parent, items, draw, pageSize = ROWS_A_PAGE) {
  let shown = 0;
  const showMore = () => {
    parent.append(...items.slice(shown, shown + pageSize).map((item, index) => draw(item, shown + index)));
    shown += pageSize;
    more.textContent = `Show more (${grouped(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  };
  const more = having(button("", showMore), { className: "more" });
  showMore();
  return more;
}

function cards(items, draw) {
  const list = make("div.cards");
  return [list, paged(list, items, draw, 24)];
}

// A column is a title, a class and a function from an item to its cell. An empty column is left out.
function table(columns, items, finishRow = (row) => row) {
  if (!items.length) return null;
  const kept = columns.filter(([, , cell]) => items.some((item) => [cell(item)].flat().some(isGiven)));
  const body = make("tbody");
  const more = paged(body, items, (item) =>
    finishRow(
      make(
        "tr",
        kept.map(([, kind, cell]) => make(`td.${kind}`, cell(item))),
      ),
      item,
    ),
  );
  const head = make(
    "thead",
    make(
      "tr",
      kept.map(([title, kind]) => make(`th.${kind}`, title)),
    ),
  );
  return make("div.table", make("table", head, body), more);
}

function factList(facts) {
  const given = facts.filter(([, value]) => [value].flat().some(isGiven));
  return given.length
    ? make(
        "dl",
        given.map(([label, value]) => [make("dt", label), make("dd", value)]),
      )
    : null;
}

function indented(name, depth) {
  const element = make("span.tree", name);
  element.style.marginLeft = `${depth}em`;
  return element;
}
