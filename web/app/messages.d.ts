// What passes between the page and its workers. The page keeps all the data, so a worker can be ended at any time.

/** What a worker needs to open a shader. */
export interface Source {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** It is a PDB or a reflection file. */
  isDebugFile?: boolean;
  isRootSignature?: boolean;
}

/** A shader that was found, or a file that should have been one. */
export interface Found extends Source {
  format?: string;
  stage?: string;
  size: number;
  instructions?: number;
  /** Its profile, and the names of its entry points and bindings. */
  keywords: string[];
  /** Its name is not that of a file which holds just the shader. */
  isWrapped?: boolean;
  problem?: string;
}

/** A file that gave no shader, or gave a warning. */
export interface Remark {
  name: string;
  text: string;
  isWarning?: boolean;
}

export interface Progress {
  found: Found[];
  remarks: Remark[];
  /** How many files held no shader. */
  passedOver: number;
  /** From 0 to 1. */
  share: number;
  current: string;
}

export interface Dropped {
  name: string;
  file: Blob;
}

export interface Note {
  text: string;
  advice?: string;
  line?: number;
  column?: number;
}

/** One of `value` and `error` is set. */
export interface Outcome<Value> {
  value?: Value;
  error?: Note;
  warnings: Note[];
}
