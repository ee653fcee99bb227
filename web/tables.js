// The sections that are tables, from the records of `info --json` and `reflect --json`.

function drawSummary({ file, format, format_title, info, reflection }) {
  const version = info.version && (format === "spirv" ? info.version : `· Shader Model ${info.version}`);
  const stages = [...new Set(info.entry_points?.map((entry) => words(entry.stage)))];
  const figures = [
    [info.size, "byte"],
    [info.instruction_count, "instruction"],
    [info.block_count, "block"],
    [info.function_count, "function"],
    [reflection.resources?.length, "binding"],
    [reflection.heap_accesses?.length, "heap access", "heap accesses"],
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
          .map(([count, one, many = `${one}s`]) =>
            make("div", make("b", grouped(count)), count === 1 ? one : many),
          ),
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

function maskOf({ mask, used_mask }) {
  const kindOf = (bit) =>
    !(mask & bit) ? "absent" : used_mask === undefined ? "present" : used_mask & bit ? "used" : "idle";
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
            ...new Set(item.attributes?.map((attribute) => attribute.format) ?? [item.vertex_format]),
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

// A node record's members are drawn among the buffers.
const TYPE_DETAILS = [
  "type_kind",
  "struct",
  "struct_index",
  "scalar",
  "width",
  "rows",
  "columns",
  "dimensions",
];

// A stage's facts are shown as the record has them, so that a new one needs no change here.
function phraseOf(value) {
  if (Array.isArray(value)) return value.map(phraseOf).join(typeof value[0] === "number" ? " × " : "; ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .filter(([key, each]) => each.length !== 0 && !TYPE_DETAILS.includes(key))
    .map(([key, each]) =>
      each === true
        ? words(key)
        : `${words(key)} ${each[0]?.constructor === Object ? `(${phraseOf(each)})` : phraseOf(each)}`,
    )
    .join(", ");
}

function drawEntryPoint(entry) {
  const interfaces = ["inputs", "outputs", "patch_constants", "primitive_outputs"];
  const shownElsewhere = [...interfaces, "name", "stage", "arguments", "payloads", "uses", "samplings"];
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
    panel(
      "payloads",
      table(
        [
          ["Kind", "plain", (item) => `${item.outgoing ? "outgoing" : "incoming"} ${words(item.kind)}`],
          ["Location", "number", (item) => item.location],
          ["Name", "name", (item) => item.name],
          ["Type", "type", (item) => item.type ?? unknownTag()],
          ["Size", "number", (item) => item.size],
        ],
        entry.payloads ?? [],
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
          format === "spirv" || format === "d3d9" ? "Section" : "Part",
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
