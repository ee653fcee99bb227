// Finds the lines of code that reach a binding or a member. Such a thing is a list: the kind of reference, its
// index in the reflection, and then the index of a member at each depth.

const LISTS_BY_REFERENCE_KIND = new Map([
  ["resource", "resources"],
  ["push_constants", "push_constants"],
  ["shader_record", "shader_records"],
  ["heap_access", "heap_accesses"],
]);

// The reflection's items of one kind, each with its `thing`.
const reachable = (reflection, kind) =>
  (reflection[LISTS_BY_REFERENCE_KIND.get(kind)] ?? []).map((item, index) => ({
    ...item,
    thing: [kind, index],
  }));

// The runtime array that a block ends in, with its offset in the block; null if there is none.
function openEndOf(structs, type, offset = 0) {
  if (type.dimensions) return type.dimensions[0].length === 0 ? { ...type, offset } : null;
  const later = (last, member) => (last?.offset > member.offset ? last : member);
  const last = structs[type.struct_index]?.reduce(later, null);
  return last ? openEndOf(structs, last, offset + last.offset) : null;
}

// A table of members shows only the first element of each array, so this moves an offset there.
function inFirstElements(structs, block, offset) {
  let [start, rest] = [0, block.stride ? offset % block.stride : offset];
  for (let type = block; type;) {
    for (const { stride } of type.dimensions ?? []) if (stride) rest %= stride;
    const holds = (found, member) =>
      member.offset <= rest && !(found?.offset > member.offset) ? member : found;
    type = structs[type.struct_index]?.reduce(holds, null);
    start += type?.offset ?? 0;
    rest -= type?.offset ?? 0;
  }
  return start + rest;
}

class Uses {
  byBinding = new Map();

  // Without code, nothing has any uses to lead to.
  constructor(reflection, code) {
    Object.assign(this, { reflection, code });
    code?.references.forEach(({ kind, index, offset, size }, number) => {
      const block = this.bindingOf(kind, index);
      if (!block || !code.linesOfReference.has(number)) return;
      const start = size && inFirstElements(reflection.structs, block, offset);
      addTo(this.byBinding, block, { number, start, end: start + size });
    });
  }

  bindingOf = (kind, index) => this.reflection[LISTS_BY_REFERENCE_KIND.get(kind)]?.[index];

  // Gives its name, the references that reach it and their lines; null if there is no such thing.
  find([kind, index, ...path]) {
    const block = this.bindingOf(kind, index);
    if (!block) return null;
    const names = [nameOf(block) || slotOf(block) || words(kind)];
    let [member, start] = [block, 0];
    for (const step of path) {
      member = this.reflection.structs[member.struct_index]?.[step];
      if (!member) return null;
      start += member.offset;
      if (member.name !== names[0]) names.push(member.name || `#${step}`);
    }
    const end = openEndOf(this.reflection.structs, member) ? Infinity : start + Number(member.size);
    const references = (this.byBinding.get(block) ?? [])
      .filter((reach) => !path.length || Math.max(reach.start, start) < Math.min(reach.end, end))
      .map((reach) => reach.number);
    const lines = sortedOnce(references.flatMap((number) => this.code.linesOfReference.get(number)));
    return { name: names.join("."), references, lines };
  }

  linkTo(thing) {
    const found = thing && this.find(thing);
    if (!found?.lines.length) return null;
    return having(link(`uses/${thing.join("/")}`, counted(found.lines.length, "line")), {
      title: visible(`Show the code that reaches ${found.name}`),
    });
  }
}
