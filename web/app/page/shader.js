// One shader, drawn by the report's own scripts.
import { button, having, make, mountShader } from "report";
import { sourceOf } from "./catalog.js";
import { download } from "./files.js";
import { fileNameOf, shortName } from "./names.js";
import { asSentence, drawWarnings, verdict } from "./parts.js";
/** @import { Stage } from "./router.js" */

/** Advice about calls and options is of no use here. @param {Record<string, any>} facts */
function forTheViewer(facts) {
  for (const record of Object.values(facts))
    if (record?.problem) record.problem = record.problem.replace(/; [^;]*(\w\(\) |the option )[^;]*$/, "");
  // With a list of files, the page would advise --source-dir.
  if (facts.sources.problem) delete facts.sources.files;
  return facts;
}

/** @param {Stage} stage */
export async function showShader({ items: [item], signal, runner, clear, onClear, go }) {
  const { value, error, warnings } = item.problem
    ? { value: undefined, error: { text: item.problem }, warnings: [] }
    : await runner.run("pageData", [sourceOf(item)], signal);
  if (!value) {
    const title = make("div.title", make("h1", shortName(item)));
    clear().main.append(title, verdict("error", "It cannot be read. ", asSentence(error?.text ?? "")));
    return;
  }
  const extract = async () => {
    const { value: bytes } = await runner.run("bareBytes", [sourceOf(item)], new AbortController().signal);
    if (bytes) download(fileNameOf(item), bytes);
  };
  const frame = clear(
    having(
      button("Edit", () => go("edit", [item])),
      { title: "Edit the listing, and assemble it" },
    ),
    having(button("Extract", extract), { title: "Download the shader as a file of its own" }),
  );
  const { facts, listing } = value;
  onClear(
    mountShader(frame, { ...forTheViewer(facts), file: shortName(item) }, new TextEncoder().encode(listing)),
  );
  if (warnings.length)
    frame.main.querySelector("#summary .title")?.after(make("div.cards.notes", drawWarnings(warnings)));
}
