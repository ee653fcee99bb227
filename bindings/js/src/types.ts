export type { Cause, Message } from "./messages.js";
export type { Archive, Member } from "./open.js";
export type { Bytes, FolderInput, Input } from "./values.js";
export type * as Options from "./generated/options.js";
export type * from "./generated/records.js";
