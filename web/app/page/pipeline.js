// Whether several stages fit together, and the layout that they need.
import { counted, make, nothing, paged, table, tags, visible, words } from "report";
import { sourceOf } from "./catalog.js";
import { asSentence, drawOutcome, section, verdict } from "./parts.js";
/** @import { Finding, Findings, Layout, LayoutSet } from "unshade" */
/** @import { Stage } from "./router.js" */

const MOST_NAMES_SHOWN = 20;

/** @param {Finding} finding */
function drawFinding({ severity, code, message, advice, rule, first, second }) {
  const files = [...new Set([first?.file, second?.file])].filter(Boolean).join(", ");
  const facts = [
    ["Fix", advice && asSentence(advice)],
    ["Rule", rule],
    ["In", files],
  ].filter(([, text]) => text);
  return make(
    "div.card.finding",
    make("h3", make(`span.tag.${severity === "note" ? "strong" : severity}`, severity), make("code", code)),
    make("p", asSentence(message)),
    facts.length > 0 &&
      make(
        "dl",
        facts.map(([label, text]) => [make("dt", label), make("dd", text)]),
      ),
  );
}

/** @param {Findings} record */
function drawFindings({ ok, stages, findings, root_signature: root }) {
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? counted(count, severity) : [];
  });
  const tone = !ok
    ? "error"
    : findings.some((finding) => finding.severity === "warning")
      ? "warning"
      : "good";
  const subject = counted(stages.length, "stage") + (root ? ` and the root signature in ${root}` : "");
  const list = make("div.cards");
  const more = paged(list, findings, drawFinding);
  return [
    verdict(tone, `Checked ${subject}: ${[ok && "no error", ...counts].filter(Boolean).join(", ")}.`),
    findings.length > 0 && [list, more],
  ];
}

/** @param {LayoutSet} set */
function drawSet({ set, bindings }) {
  const isDirect3D = bindings.some((binding) => binding.register_class);
  const rows = table(
    [
      [
        isDirect3D ? "Register" : "Binding",
        "number",
        (each) => `${each.register_class ?? ""}${each.binding}`,
      ],
      ["Name", "name", (each) => each.name],
      ["Kind", "plain", (each) => words(each.kind)],
      ["Count", "number", (each) => each.count || "unbounded"],
      ["Stages", "notes", (each) => tags(each.stages.map(words))],
    ],
    bindings,
  );
  return make(
    "div.card",
    make("h3", `${isDirect3D ? "Space" : "Set"} ${set}`),
    rows ?? make("p.note", "Empty."),
  );
}

/** @param {Layout} layout */
function drawLayout({ sets, push_constant_ranges: ranges = [], root_signature: root, ...rest }) {
  const pushes = table(
    [
      ["Offset", "number", (range) => range.offset],
      ["Size", "number", (range) => range.size],
      ["Stages", "notes", (range) => tags(range.stages.map(words))],
    ],
    ranges,
  );
  const list = make("div.cards");
  const more = paged(list, sets, drawSet);
  const hlsl = make("pre");
  hlsl.textContent = root?.trimEnd().split("\n").map(visible).join("\n") ?? "";
  return [
    rest.not_compared?.map((text) => verdict("warning", asSentence(text))),
    rest.embedded_root_signature &&
      verdict("plain", `${rest.embedded_root_signature} has a root signature of its own.`),
    sets.length ? [list, more] : !pushes && nothing("The stages bind nothing."),
    pushes && make("div.card", make("h3", "Push constants"), pushes),
    root && make("div.card", make("h3", "A root signature that covers them"), hlsl),
  ];
}

/** @param {Stage} stage */
export async function showPipeline({ items, signal, runner, clear }) {
  const findings = await runner.run("check", [items.map(sourceOf)], signal);
  const layout = await runner.run("layout", [items.map(sourceOf)], signal);
  const stages = findings.value?.stages ?? items.map(({ stage = "", name }) => ({ stage, file: name }));
  const hidden = stages.length - MOST_NAMES_SHOWN;
  clear().main.append(
    make("div.title", make("h1", "Pipeline")),
    make(
      "dl.card",
      stages
        .slice(0, MOST_NAMES_SHOWN)
        .map(({ stage, file }) => [make("dt", words(stage)), make("dd.name", file)]),
      hidden > 0 && [make("dt"), make("dd", `and ${counted(hidden, "more stage")}`)],
    ),
    section("check", "Check", drawOutcome(findings, drawFindings)),
    section("layout", "Layout", drawOutcome({ ...layout, warnings: [] }, drawLayout)),
  );
}
