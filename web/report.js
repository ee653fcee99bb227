// Starts the page that `unshade report` writes, whose one shader is packed after it.

async function unpack(name) {
  const packed = atob(document.getElementById(`packed-${name}`).textContent);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

const frame = { nav: document.querySelector("nav"), main: document.querySelector("main") };
mountTheme(document.getElementById("theme"));
try {
  const data = JSON.parse(new TextDecoder().decode(await unpack("facts")));
  document.title = `${visible(data.file)} · unshade`;
  mountShader(frame, data, await unpack("listing"));
} catch (error) {
  frame.main.append(nothing(`The page is damaged, or the browser is too old for it: ${error.message}`));
  throw error;
} finally {
  frame.main.ariaBusy = "false";
}
