// What the host gives a shader: resources, heap descriptors, constants, a root signature and subobjects.

function accessOf({ used_by, access, image_access }) {
  if (!used_by) return unknownTag();
  if (!used_by.length) return unusedTag();
  return (access.join(", ") || "reached") + (image_access ? ` (${image_access.join(", ")})` : "");
}

const firstFew = (names) =>
  names.slice(0, 4).join(", ") + (names.length > 4 ? ` and ${names.length - 4} more` : "");

function slotOf(resource) {
  if (resource.binding === undefined) return null;
  if (resource.register_class)
    return `${resource.register_class}${resource.binding}${isGiven(resource.set) ? `, space ${resource.set}` : ""}`;
  return `set ${resource.set ?? 0}, binding ${resource.binding}`;
}

function sortedResources(reflection) {
  return reachable(reflection, "resource").sort(
    (a, b) =>
      (a.set ?? 0) - (b.set ?? 0) ||
      (a.register_class ?? "").localeCompare(b.register_class ?? "") ||
      a.binding - b.binding,
  );
}

// The columns that resources and heap accesses share.
function descriptorColumns({ entry_points }, uses) {
  // An HLSL type says these already.
  const inHlslType =
    /^(arrayed|multisampled|comparison|read only|structured|byte address|append|consume|rasterizer ordered)$/;
  const notesOf = (item) => [
    ...(item.hlsl_type ? [] : [item.image_dimension, labelled("samples", item.sample_count)]),
    item.image_format,
    ...flagsOf(item).filter((flag) => !item.hlsl_type || !inHlslType.test(flag)),
    labelled("count from constant", item.count_constant),
    labelled("rank", item.tensor_rank),
    labelled("attachment", item.input_attachment_index),
    labelled("descriptor stride", item.descriptor_stride),
  ];
  return [
    ["Name", "name", nameOf],
    ["Kind", "plain", (item) => words(item.kind)],
    ["Count", "number", (item) => item.count !== 1 && (item.count === 0 ? "unbounded" : item.count)],
    ["Type", "type", (item) => item.hlsl_type ?? item.sampled_type ?? item.type],
    ["Access", "plain", (item) => (entry_points.length ? accessOf(item) : unknownTag())],
    ["Code", "number", (item) => uses.linkTo(item.thing)],
    ["Used by", "notes", (item) => entry_points.length > 1 && firstFew(item.used_by ?? [])],
    ["Notes", "notes", (item) => tags(notesOf(item))],
  ];
}

function heapIndexOf({ resources }, { index }) {
  if (!index) return "computed";
  if (isGiven(index.constant)) return index.constant;
  const resource = resources[index.resource];
  const source = resource
    ? (nameOf(resource) ?? slotOf(resource) ?? "an unnamed buffer")
    : labelled("heap access", index.heap_access) || "push constants";
  if (index.member) return `${index.member} in ${source}`;
  return isGiven(index.offset) ? `byte ${index.offset} of ${source}` : source;
}

function drawBindings({ format, reflection, uses }) {
  const isSpirv = format === "spirv";
  const ofKind = (kind) => reachable(reflection, kind).map((block) => ({ ...block, kind }));
  const bindings = table(
    [
      [isSpirv ? "Set" : "Space", "number", (item) => item.set],
      [
        isSpirv ? "Binding" : "Register",
        "number",
        (item) => isGiven(item.binding) && (item.register_class ?? "") + item.binding,
      ],
      ...descriptorColumns(reflection, uses),
    ],
    [...sortedResources(reflection), ...ofKind("push_constants"), ...ofKind("shader_record")],
  );
  const heapAccesses = table(
    [
      ["#", "number", (item) => item.thing[1]],
      ["Heap", "plain", (item) => item.heap],
      ["Index", "name", (item) => heapIndexOf(reflection, item)],
      ...descriptorColumns(reflection, uses),
    ],
    reachable(reflection, "heap_access"),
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
  const isComplete = !reflection.uses_unknown;
  return make(
    "div.cards",
    bindings && make("div.card", bindings),
    heapAccesses && make("div.card.heaps", make("h3", "Heap accesses"), heapAccesses),
    !isComplete && nothing("The file has no code, so what the shader uses and takes from a heap is unknown."),
    isComplete && !bindings && !heapAccesses && nothing("The shader binds nothing."),
    constants && make("div.card", make("h3", "Specialization constants"), constants),
  );
}

const hasPipelineState = (reflection) =>
  reflection.root_signature || reflection.subobjects || reflection.root_signature_unknown;

function drawRootSignature({ name, kind, root_signature }) {
  const lines = root_signature.hlsl.trimEnd().split("\n");
  return make(
    "div.card",
    make("h3", name && make("code", name), make("span.tag.strong", words(kind))),
    make(
      "pre",
      lines.map((line) => make("div", line)),
    ),
  );
}

function drawPipelineState({ reflection: { root_signature, root_signature_unknown, subobjects = [] } }) {
  const associationOf = ({ associated, exports }) =>
    `${associated} ${exports.length ? `for ${exports.join(", ")}` : "as the default"}`;
  const contentsOf = ({ name, kind, root_signature, ...rest }) =>
    Object.entries(rest)
      .filter(([, value]) => isGiven(value))
      .map(([key, value]) => `${words(key)} ${[value].flat().join(" ") || "none"}`)
      .join(", ");
  const list = table(
    [
      ["Name", "name", (item) => item.name],
      ["Kind", "plain", (item) => words(item.kind)],
      ["Contents", "notes", (item) => (item.exports ? associationOf(item) : contentsOf(item))],
    ],
    subobjects,
  );
  const signatures = [{ kind: "root_signature", root_signature }, ...subobjects].filter(
    (item) => item.root_signature,
  );
  return make(
    "div.cards",
    root_signature_unknown &&
      nothing("The file keeps no root signature or subobjects that can be read, so they are unknown."),
    list && make("div.card", make("h3", "Subobjects"), list),
    signatures.length > 0 && cards(signatures, drawRootSignature),
  );
}
