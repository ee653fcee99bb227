// The sections that are tables, from the records of `info --json` and `reflect --json`.

const flagsOf = (item) =>
  Object.keys(item)
    .filter((key) => item[key] === true)
    .map(words);
const labelled = (label, value) => isGiven(value) && `${label} ${value}`;
const accessOf = (item) => (item.used_by.length ? item.access.join(", ") || "reached" : unusedTag());

function slotOf(resource) {
  if (resource.binding === undefined) return null;
  if (resource.register_class)
    return `${resource.register_class}${resource.binding}, space ${resource.set ?? 0}`;
  return `set ${resource.set ?? 0}, binding ${resource.binding}`;
}

function sortedResources({ resources }) {
  return [...resources].sort(
    (a, b) =>
      (a.set ?? 0) - (b.set ?? 0) ||
      (a.register_class ?? "").localeCompare(b.register_class ?? "") ||
      a.binding - b.binding,
  );
}

function drawSummary({ file, format, format_title, info, reflection }) {
  const version = info.version && (format === "spirv" ? info.version : `· Shader Model ${info.version}`);
  const stages = [...new Set(info.entry_points?.map((entry) => words(entry.stage)))];
  const figures = [
    [info.size, "byte"],
    [info.instruction_count, "instruction"],
    [info.block_count, "block"],
    [info.function_count, "function"],
    [reflection.resources?.length, "binding"],
  ];
  return [
    make(
      "div.title",
      make("h1", file),
      make("span.tag.strong", `${format_title} ${version ?? ""}`),
      tags([...stages, info.profile, info.contents, info.big_endian && "big-endian"]),
    ),
    info.problem && problem(info),
    make(
      "div.card.overview",
      make(
        "div.figures",
        figures
          .filter(([count]) => isGiven(count))
          .map(([count, noun]) => make("div", make("b", grouped(count)), noun + (count === 1 ? "" : "s"))),
      ),
      factList([
        ["Producer", info.producer],
        ["Wrapper", info.wrappers?.map((wrapper) => words(wrapper.kind)).join(", ")],
        ["Digest", info.digest && [make("code", info.digest), " ", tags([info.digest_state])]],
        [
          "Requires",
          tags(
            [
              reflection.capabilities,
              reflection.extensions,
              reflection.features,
              reflection.needs_scalar_layout && "scalarBlockLayout",
            ].flat(),
          ),
        ],
      ]),
    ),
  ];
}

function drawBindings({ format, reflection }) {
  const isSpirv = format === "spirv";
  const hasSeveralEntries = reflection.entry_points.length > 1;
  const usersOf = ({ used_by }) =>
    used_by.slice(0, 4).join(", ") + (used_by.length > 4 ? ` and ${used_by.length - 4} more` : "");
  const pushed = reflection.push_constants.map((constants) => ({ ...constants, kind: "push_constants" }));
  const bindings = table(
    [
      [isSpirv ? "Set" : "Space", "number", (item) => item.set],
      [
        isSpirv ? "Binding" : "Register",
        "number",
        (item) => isGiven(item.binding) && (item.register_class ?? "") + item.binding,
      ],
      ["Name", "name", nameOf],
      ["Kind", "plain", (item) => words(item.kind)],
      ["Count", "number", (item) => item.count !== 1 && (item.count === 0 ? "unbounded" : item.count)],
      ["Type", "type", (item) => item.sampled_type ?? item.type],
      ["Access", "plain", accessOf],
      ["Used by", "notes", (item) => hasSeveralEntries && usersOf(item)],
      [
        "Notes",
        "notes",
        (item) =>
          tags([
            item.image_dimension,
            item.image_format,
            ...flagsOf(item),
            words(item.feedback),
            labelled("samples", item.sample_count),
            labelled("attachment", item.input_attachment_index),
          ]),
      ],
    ],
    [...sortedResources(reflection), ...pushed],
  );
  const constants = table(
    [
      ["ID", "number", (item) => item.id],
      ["Name", "name", (item) => item.name],
      ["Type", "type", (item) => item.type],
      ["Default", "number", (item) => String(item.default)],
      ["Value", "number", (item) => item.value !== item.default && String(item.value)],
    ],
    reflection.specialization_constants,
  );
  return make(
    "div.cards",
    bindings ? make("div.card", bindings) : nothing("The shader binds nothing."),
    constants && make("div.card", make("h3", "Specialization constants"), constants),
  );
}

function maskOf({ mask, used_mask }) {
  const kindOf = (bit) => (!(mask & bit) ? "absent" : (used_mask ?? mask) & bit ? "used" : "idle");
  if (mask === undefined) return null;
  return make(
    "span.mask",
    [..."xyzw"].map((letter, index) => {
      const kind = kindOf(1 << index);
      return having(make(`i.${kind}`, kind === "absent" ? "·" : letter), {
        title: kind === "idle" ? "Not used" : "",
      });
    }),
  );
}

function interfaceTable(variables) {
  const flatten = (list, depth) =>
    list.flatMap((item) => [{ ...item, depth }, ...flatten(item.members ?? [], depth + 1)]);
  const locationsOf = ({ location, location_count }) =>
    isGiven(location) && location_count > 1 ? `${location}–${location + location_count - 1}` : location;
  return table(
    [
      ["Location", "number", locationsOf],
      ["Register", "number", (item) => item.register],
      ["Name", "name", (item) => item.name && indented(item.name, item.depth)],
      ["Semantic", "name", (item) => item.semantic && item.semantic + (item.semantic_index || "")],
      ["Type", "type", (item) => item.type],
      ["Mask", "plain", maskOf],
      [
        "Notes",
        "notes",
        (item) => [
          ...tags([
            item.builtin,
            item.system_value !== item.semantic && item.system_value,
            item.vertex_format,
            item.interpolation !== "smooth" && words(item.interpolation),
            labelled("component", item.component || null),
            labelled("blend index", item.blend_index),
            labelled("stream", item.stream || null),
            ...flagsOf({ ...item, unused: false }),
          ]),
          item.unused && unusedTag(),
        ],
      ],
    ],
    flatten(variables, 0),
  );
}

// A stage's facts are shown as the record has them, so that a new one needs no change here.
function phraseOf(value) {
  if (Array.isArray(value)) return value.map(phraseOf).join(typeof value[0] === "number" ? " × " : "; ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .filter(([, each]) => each.length !== 0)
    .map(([key, each]) =>
      each === true
        ? words(key)
        : `${words(key)} ${each[0]?.constructor === Object ? `(${phraseOf(each)})` : phraseOf(each)}`,
    )
    .join(", ");
}

function drawEntryPoint(entry) {
  const interfaces = ["inputs", "outputs", "patch_constants", "primitive_outputs"];
  const shownElsewhere = [...interfaces, "name", "stage", "arguments", "uses", "samplings"];
  const facts = Object.entries(entry).filter(
    ([key, value]) => !shownElsewhere.includes(key) && value !== true,
  );
  const panel = (title, content) => content && make("div", make("h4", title), content);
  const panels = [
    ...interfaces.map((key) => panel(words(key), interfaceTable(entry[key] ?? []))),
    panel(
      "arguments",
      table(
        [
          ["Name", "name", (item) => item.name],
          ["Type", "type", (item) => item.type],
          [
            "Notes",
            "notes",
            (item) => tags([item.address_space, words(item.access_qualifier), ...flagsOf(item)]),
          ],
        ],
        entry.arguments ?? [],
      ),
    ),
  ].filter(isGiven);
  return make(
    "div.card",
    make(
      "h3",
      entry.name && make("code", entry.name),
      make("span.tag.strong", words(entry.stage)),
      tags(flagsOf(entry)),
    ),
    factList(facts.map(([key, value]) => [sentence(words(key)), phraseOf(value)])),
    panels.length ? make("div.panels", panels) : !facts.length && make("p.note", "No inputs or outputs."),
  );
}

function drawEntryPoints({ reflection }) {
  const entries = reflection.entry_points;
  return entries.length ? cards(entries, drawEntryPoint) : nothing("The file has no entry point.");
}

function drawSizes({ format, info }) {
  const sections = [...info.sections].sort((a, b) => b.size - a.size);
  const bar = (section) => {
    const filled = make(section.debug ? "span.debug" : "span");
    filled.style.width = `${(100 * section.size) / (sections[0].size || 1)}%`;
    return filled;
  };
  if (!sections.length) return nothing("The file has no parts.");
  return make(
    "div.card",
    table(
      [
        [
          format === "spirv" ? "Section" : "Part",
          "name",
          (item) => [item.name, " ", tags([item.debug && item.name !== "debug" && "debug"])],
        ],
        ["Bytes", "number", (item) => grouped(item.size)],
        ["Share", "number", (item) => `${((100 * item.size) / info.size).toFixed(1)}%`],
        ["", "bar", bar],
        [
          "Instructions",
          "number",
          (item) => isGiven(item.instruction_count) && grouped(item.instruction_count),
        ],
        ["Offset", "number", (item) => hex(item.offset)],
      ],
      sections,
    ),
  );
}
