// tsc checks this file against the package's types. It is never run.
import { assemble, check, diff, open, openArchive, scan, UnshadeError } from "unshade";
import type { Cause, Reflection, Shader } from "unshade";

const shader: Shader = await open(new Uint8Array(), { member: 2, onWarning: (warning) => warning.offset });
export const reflection: Reflection = shader.reflect();
export const specialized: Reflection = shader.reflect({ specialize: { 0: 64, 1: true } });
export const table: string = shader.reflect({ text: true, color: true });
export const binary: BufferSource = await assemble(shader.list({ exact: true }), { like: shader });
export const fits: boolean = check([shader], { rootSignature: "CBV(b0)" }).ok;
export const changes: string = diff(shader, shader, { text: true });
export const found: Uint8Array = (await scan(new Blob()))[0].data;
export const member: Shader = await (await openArchive("a.fxo")).members[0].open();
export const causeOf = (error: UnshadeError): Cause => error.cause;

// @ts-expect-error A record is not text.
export const notText: string = shader.reflect();
// @ts-expect-error It depends on the flag.
export const either: string = shader.reflect({ text: Math.random() < 1 });
// @ts-expect-error Options are in camel case.
shader.list({ raw_id: true });
// @ts-expect-error There is no such option.
shader.reflect({ text: true, offsets: true });
// @ts-expect-error There is no such key.
export const missing = shader.reflect().bindings;
// @ts-expect-error A shader must be opened first.
check([new Uint8Array()]);
