// Unpacks what follows the page, draws the sections, and wires up the history, the keys and the theme.

const LONGEST_NAME = 1000;

let listingViewer;

async function unpack(name) {
  const packed = atob(document.getElementById(`packed-${name}`).textContent);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

// A shared struct's names are drawn at each use, so very long ones are cut short.
function shortened(key, value) {
  const isVast = typeof value === "string" && !["text", "hlsl"].includes(key) && value.length > LONGEST_NAME;
  return isVast ? `${value.slice(0, LONGEST_NAME)}…` : value;
}

function drawSources({ sources }) {
  const facts = factList([
    ["Entry point", sources.entry_point],
    ["Profile", sources.profile],
    ["Defines", tags(sources.defines ?? [])],
    ["Arguments", sources.arguments?.length > 0 && make("code", sources.arguments.join(" "))],
  ]);
  const compilation = facts && make("div.card", facts);
  if (sources.problem)
    return make("div.cards", problem(sources), sources.arguments?.length > 0 && compilation);
  const chooser = having(
    make(
      "select",
      sources.files.map((file) => make("option", file.name || "(no name)")),
    ),
    { ariaLabel: "Source file" },
  );
  const chosen = () => readSource(sources.files[chooser.selectedIndex].text);
  chooser.selectedIndex = Math.max(
    0,
    sources.files.findIndex((file) => file.name === sources.main_file),
  );
  const viewer = new Viewer("source", chosen(), chooser);
  chooser.onchange = () => viewer.show(chosen());
  return make("div.cards", compilation, viewer.element);
}

function goToAddress() {
  const { line, link, scrollTop, scrollLeft } = history.state ?? {};
  const named = Number(/^#L(\d+)$/.exec(location.hash)?.[1]) - 1;
  if (line === undefined && !(named < listingViewer.text.lines.length)) return;
  const row = listingViewer.goTo(line ?? named, scrollTop);
  listingViewer.scroller.scrollLeft = scrollLeft ?? 0;
  listingViewer.element.scrollIntoView({ block: "nearest" });
  (row?.querySelectorAll("a")[link] ?? row)?.focus({ preventScroll: true });
}

// The place that a link is followed from goes into the history, for Back.
function followLink(event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const row = link.closest(".line"),
    { scrollTop, scrollLeft } = listingViewer.scroller;
  history.replaceState(
    {
      line: row.dataset.number - 1,
      link: [...row.querySelectorAll("a")].indexOf(link),
      scrollTop,
      scrollLeft,
    },
    "",
  );
  history.pushState(null, "", link.hash);
  goToAddress();
}

function drawListing({ format, listing }) {
  listingViewer = new Viewer("listing", readListing(format, listing.text));
  listingViewer.field.placeholder += " ( / )";
  listingViewer.scroller.onclick = followLink;
  addEventListener("popstate", goToAddress);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    listingViewer.element.scrollIntoView({ block: "nearest" });
    listingViewer.field.select();
    listingViewer.field.focus();
  });
  return listingViewer.element;
}

// Each section has an id, a title, the record that it needs, and a function that draws it.
const SECTIONS = [
  ["summary", "Summary", null, drawSummary],
  ["bindings", "Bindings", "reflection", drawBindings],
  ["state", "Pipeline state", "reflection", drawPipelineState],
  ["buffers", "Buffers", "reflection", drawBuffers],
  ["interface", "Inputs and outputs", "reflection", drawEntryPoints],
  ["size", "Size", "info", drawSizes],
  ["source", "Source", null, drawSources],
  ["listing", "Listing", "listing", drawListing],
];

function markSectionInView() {
  const sections = [...document.querySelectorAll("section")];
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const hasPassed = (section) => isAtEnd || section.getBoundingClientRect().top < 150;
  const inView = sections.findLastIndex(hasPassed);
  document
    .querySelectorAll("nav a")
    .forEach((link, index) => (link.ariaCurrent = index === inView ? "true" : null));
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

function drawPage(facts) {
  document.title = `${visible(facts.file)} · unshade`;
  for (const [id, title, needed, draw] of SECTIONS) {
    if (id === "state" && !hasPipelineState(facts.reflection)) continue;
    const content = facts[needed]?.problem ? problem(facts[needed]) : draw(facts);
    main.append(having(make("section", id !== "summary" && make("h2", title), content), { id }));
    document.querySelector("nav").append(having(make("a", title), { href: `#${id}` }));
  }
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  if (listingViewer) goToAddress();
  markSectionInView();
  addEventListener("scroll", markSectionInView);
}

const main = document.querySelector("main");
document.getElementById("theme").onclick = switchTheme;
try {
  const facts = JSON.parse(await unpack("facts"), shortened);
  facts.listing.text = await unpack("listing");
  drawPage(facts);
} catch (error) {
  main.append(nothing(`The page is damaged, or the browser is too old for it: ${error.message}`));
  throw error;
} finally {
  main.ariaBusy = "false";
}
