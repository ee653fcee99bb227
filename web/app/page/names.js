// The parts of a shader's name in the list, such as "game.zip/fx/water.fxo(Draw/vertex) (2)".
/** @import { Item } from "./catalog.js" */

/** A member's name may have slashes too, as in a.fxo(Draw/vertex). @param {string} name */
export const foldersOf = (name) =>
  name.slice(0, name.replace(/(?<=[^/])\([^()]*\)( \(\d+\))?$/, "").lastIndexOf("/") + 1);

/** @param {Item} item */
export const shortName = ({ name }) => name.slice(foldersOf(name).length);

/**
 * A name to save the bare shader under. What came out of a wrapper gets its format's suffix.
 * @param {Item} item @param {string} [mark] Goes before the suffix.
 */
export function fileNameOf(item, mark = "") {
  const name = shortName(item)
    .replace(/ \(\d+\)$/, "")
    .replace(/\)$/, "")
    .replace(/[^\p{L}\p{N}_.@+-]/gu, "-");
  const dot = name.lastIndexOf(".");
  if (!item.isWrapped && dot > 0) return name.slice(0, dot) + mark + name.slice(dot);
  return `${name}${mark}.${item.format === "spirv" ? "spv" : (item.format ?? "bin")}`;
}
