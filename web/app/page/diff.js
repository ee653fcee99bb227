// What changed between two shaders: their interface, and their code.
import { button, counted, grouped, listenToViewers, make, table, Viewer, visible, words } from "report";
import { sourceOf } from "./catalog.js";
import { drawOutcome, section, verdict } from "./parts.js";
/** @import { Changes } from "unshade" */
/** @import { Stage } from "./router.js" */

/** @param {Changes} record */
function drawVerdict(record) {
  const { changes, not_compared: gaps } = record;
  const breaking = changes.filter((change) => change.breaks).length;
  const tone = record.breaks ? "error" : gaps.length ? "warning" : "good";
  const proviso = gaps.length > 0 && " Some of it could not be compared.";
  if (record.across_apis) {
    const start = "They are for different APIs, so only their buffers' layouts are compared";
    if (record.verdict === "no_buffers") return verdict("plain", `${start}, and they share none.`, proviso);
    const found = changes.length ? counted(changes.length, "difference") : "no difference";
    return verdict(tone, `${start}: ${found} in ${counted(record.compared_buffers, "buffer")}.`, proviso);
  }
  if (!changes.length)
    return verdict(tone, gaps.length ? "No change was found." : "The interface is the same.", proviso);
  const effect = `${breaking ? grouped(breaking) : "none"} would break a program built for the old shader`;
  return verdict(tone, `${counted(changes.length, "change")}; ${effect}.`, proviso);
}

/** @param {Changes} record */
function drawInterface(record) {
  const changes = table(
    [
      ["Change", "plain", (change) => [change.kind, " ", change.breaks && make("span.tag.error", "breaks")]],
      ["Name", "name", (change) => [change.path, make("small", words(change.subject))]],
      [
        "Old → new",
        "wrapped",
        (change) => [
          [change.before, change.after].filter(Boolean).join(" → "),
          change.reason && make("small", change.reason),
        ],
      ],
    ],
    record.changes,
  );
  const gaps = table(
    [
      ["Not compared", "plain", (gap) => words(gap.subject)],
      ["Name", "name", (gap) => gap.path],
      ["Why", "wrapped", (gap) => gap.reason],
    ],
    record.not_compared,
  );
  return [drawVerdict(record), changes && make("div.card", changes), gaps && make("div.card", gaps)];
}

/** @param {string} diff @param {AbortSignal} signal */
function drawCode(diff, signal) {
  const lines = diff.replace(/\n$/, "").split("\n").map(visible);
  /** @type {Record<string, string>} */
  const kinds = { "+": "added", "-": "removed", "@": "comment" };
  const viewer = new Viewer("diff", {
    signal,
    places: { go: (address) => viewer.enter(Number(address) - 1) },
  });
  viewer.show({
    lines,
    content: diff,
    fileName: "shader.diff",
    address: String,
    // The first two lines name the files.
    tokensAt: (line) => [{ text: lines[line], kind: line < 2 ? "comment" : kinds[lines[line][0]] }],
  });
  listenToViewers([viewer], signal);
  return viewer.element;
}

/** @param {Stage} stage */
export async function showDiff({ items, signal, runner, clear, go }) {
  const [before, after] = items;
  // Each is asked for apart, so that code which cannot be compared does not cost the interface.
  const changes = await runner.run("diff", [items.map(sourceOf), false], signal);
  const code = await runner.run("diff", [items.map(sourceOf), true], signal);
  clear(button("Swap old and new", () => go("diff", [after, before]))).main.append(
    make("div.title", make("h1", "Compare")),
    make(
      "dl.card",
      make("dt", "Old"),
      make("dd.name", before.name),
      make("dt", "New"),
      make("dd.name", after.name),
    ),
    section("interface", "Interface", drawOutcome(changes, drawInterface)),
    section(
      "code",
      "Code",
      drawOutcome({ ...code, warnings: [] }, ({ code_diff: diff }) =>
        diff
          ? drawCode(diff, signal)
          : verdict("good", "The code is the same, apart from any names and numbering."),
      ),
    ),
  );
}
