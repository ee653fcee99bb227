// Draws a shader from its data, and nothing else. mountShader is all that a page calls.

const LONGEST_NAME = 1000;
const KEPT_WHOLE = ["text", "bytes", "hlsl", "tokens", "instructions"];

// A copy of the data. A shared struct's names are drawn at each use, so very long ones are cut short.
function shortened(value) {
  if (typeof value === "string")
    return value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value;
  if (Array.isArray(value)) return value.map(shortened);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, each]) => [key, KEPT_WHOLE.includes(key) ? each : shortened(each)]),
  );
}

function addPart(page, name, part) {
  page.places.parts.set(name, part);
  return part.element;
}

const drawListing = (facts, page) => addPart(page, "listing", new ListingView(facts, page));
const drawSources = (facts, page) =>
  facts.sources.problem ? drawMissingSource(facts) : addPart(page, "source", new SourceView(facts, page));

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

function markSectionInView({ nav, main }) {
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const hasPassed = (section) => isAtEnd || section.getBoundingClientRect().top < 150;
  const inView = [...main.querySelectorAll("section")].findLastIndex(hasPassed);
  [...nav.children].forEach((each, index) => (each.ariaCurrent = index === inView ? "true" : null));
}

function listenToViewers(viewers, signal) {
  const giveSelection = (event, transfer) => {
    const text = !event.target.matches?.("input") && selectedText(viewers.map((viewer) => viewer.sheet));
    if (!text) return false;
    transfer.clearData();
    transfer.setData("text/plain", text);
    return true;
  };
  const startSearch = (event) => {
    const viewer = viewers.find((each) => each.element.contains(event.target)) ?? viewers.at(-1);
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input") || !viewer)
      return;
    event.preventDefault();
    viewer.element.scrollIntoView({ block: "nearest" });
    viewer.field.select();
    viewer.field.focus();
  };
  addEventListener("keydown", startSearch, { signal });
  addEventListener("copy", (event) => giveSelection(event, event.clipboardData) && event.preventDefault(), {
    signal,
  });
  addEventListener(
    "dragstart",
    (event) => event.target instanceof Text && giveSelection(event, event.dataTransfer),
    { signal },
  );
}

// Fills `nav` and `main` from what ush_present_page_data gives: `data` is its JSON, parsed, and `listing` is a
// Uint8Array. Neither is changed. Returns a function that undoes it all, so that another shader can be shown.
function mountShader({ nav, main }, data, listing) {
  const mounted = new AbortController(),
    { signal } = mounted;
  const facts = shortened(data);
  facts.code = facts.listing.problem ? null : new Code(facts.listing, listing);
  facts.uses = new Uses(facts.reflection, facts.code);
  const subject = [
    facts.file,
    facts.info.size,
    facts.info.digest,
    listing.length,
    facts.sources.files?.length,
  ];
  const page = { signal, places: new Places(main, subject.join()) };
  for (const [id, title, needed, draw] of SECTIONS) {
    if (id === "state" && !hasPipelineState(facts.reflection)) continue;
    const content = facts[needed]?.problem ? problem(facts[needed]) : draw(facts, page);
    main.append(
      having(make("section", id !== "summary" && make("h2", title), content), { id, tabIndex: -1 }),
    );
    nav.append(link(id, title));
  }
  listenToViewers(
    [...page.places.parts.values()].map((part) => part.viewer),
    signal,
  );
  // The bar has more rows in a narrow window, and what is scrolled to must clear it.
  const measureBar = () => document.documentElement.style.setProperty("--bar", `${nav.offsetHeight}px`);
  onResize(nav, measureBar, signal);
  measureBar();
  page.places.start(signal);
  addEventListener("scroll", () => markSectionInView({ nav, main }), { signal });
  markSectionInView({ nav, main });
  return () => {
    mounted.abort();
    nav.replaceChildren();
    main.replaceChildren();
  };
}
