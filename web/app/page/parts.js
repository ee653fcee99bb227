// What several views draw.
import { make, sentence } from "report";
/** @import { Child } from "report" */
/** @import { Note, Outcome } from "../messages.js" */

/** @param {"good" | "warning" | "error" | "plain"} tone @param {Child[]} content */
export const verdict = (tone, ...content) => make(`p.verdict.${tone}`, content);

/** It may start with a name, whose case must stay. @param {string} text */
export const asSentence = (text) => `${/^[a-z]+ /.test(text) ? sentence(text) : text}.`;

/** @param {Note[]} warnings */
export const drawWarnings = (warnings) => warnings.map(({ text }) => verdict("warning", asSentence(text)));

/** @template Value @param {Outcome<Value>} outcome @param {(value: Value) => Child} draw */
export function drawOutcome({ value, error, warnings }, draw) {
  const result = error ? verdict("error", asSentence(error.text)) : draw(/** @type {Value} */ (value));
  return make("div.cards", drawWarnings(warnings), result);
}

/** @param {string} id @param {string} title @param {Child[]} content */
export const section = (id, title, ...content) =>
  Object.assign(make("section", make("h2", title), content), { id });
