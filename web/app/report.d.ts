// What the viewer uses of the report's scripts, in the folder above. build.js joins those into this module.

type Leaf = Node | string | number | false | null | undefined;
export type Child = Leaf | Child[];
type Tag<Selector> = Selector extends `${infer Name}.${string}` ? Name : Selector;
type Tags = HTMLElementTagNameMap;

export function make<Selector extends string>(
  selector: Selector,
  ...children: Child[]
): Tag<Selector> extends keyof Tags ? Tags[Tag<Selector>] : HTMLElement;
export function having<Made extends Element>(element: Made, properties: Partial<NoInfer<Made>>): Made;
export function button(label: Child, onclick: () => void): HTMLButtonElement;
export function table<Item>(
  columns: [string, string, (item: Item) => Child][],
  items: readonly Item[],
): Child;
export function paged<Item>(parent: Element, items: readonly Item[], draw: (item: Item) => Node): Child;
export function tags(texts: readonly Leaf[]): Child;
export function nothing(text: Child): HTMLElement;
export function visible(text: string): string;
export function sentence(text: string): string;
export function words(key: string): string;
export function grouped(number: number): string;
export function counted(number: number, noun: string): string;

export function mountTheme(switcher: HTMLElement): void;
export function mountShader(
  frame: { nav: Element; main: Element },
  data: object,
  listing: Uint8Array,
): () => void;

export class Viewer {
  constructor(name: string, page: { signal: AbortSignal; places: { go(address: string): void } });
  element: HTMLElement;
  show(text: {
    lines: string[];
    content: string;
    fileName: string;
    address(number: number): string;
    tokensAt(line: number): { text: string; kind?: string }[];
  }): void;
  enter(line: number): void;
}
export function listenToViewers(viewers: Viewer[], signal: AbortSignal): void;
