// The start page.
import { button, having, make } from "report";
import { find } from "./packed.js";
/** @import { Stage, ViewName } from "./router.js" */

/** A title, what it shows, a view, and its samples, which build.js packs. @type {[string, string, ViewName, string[]][]} */
const TOURS = [
  [
    "Look inside a shader",
    "Bindings, buffers byte by byte, source and a linked listing.",
    "shader",
    ["materials.ps.dxil"],
  ],
  [
    "Compare two builds",
    "What changed in the code, and what would break your program.",
    "diff",
    ["terrain.ps.dxil", "terrain.ps_changed.dxil"],
  ],
  [
    "Check a pipeline",
    "Whether the stages fit each other, and the layout that they need.",
    "pipeline",
    ["terrain.vs.dxil", "terrain.ps_changed.dxil"],
  ],
  [
    "Edit a listing",
    "See errors as you type, and download the assembled shader.",
    "edit",
    ["textured.ps.spv"],
  ],
];

/** @param {Stage} stage @param {(view: ViewName, samples: string[]) => void} tour */
export function showWelcome({ clear }, tour) {
  clear().main.append(
    make(
      "div.welcome",
      make("h1", "See inside a GPU shader"),
      make("p", "unshade reads SPIR-V, DXIL and Direct3D bytecode. Your files never leave this tab."),
      make(
        "div.drop-zone",
        make("b", "Drop shaders, a folder or an archive anywhere"),
        make(
          "p",
          "Zip, tar and gzip files are unpacked, and any other file is searched for shaders. Drop a PDB with its shader to see the source.",
        ),
        make(
          "div",
          having(
            button("Open files", () => find("#files").click()),
            { className: "primary" },
          ),
          button("Open folder", () => find("#folder").click()),
        ),
      ),
      make("h2", "Or try the samples"),
      make(
        "div.tours",
        TOURS.map(([title, about, view, samples]) =>
          button([make("b", title), make("span", about)], () => tour(view, samples)),
        ),
      ),
    ),
  );
}
