// Follows links, and keeps the history. An entry's address says only where the reader arrived, and they may
// have scrolled or searched since. So each entry keeps the whole view as it was left, for Back and Forward.

class Places {
  // By the name of their sections. Each can `open` an address, and has a `view` that it can `restore`.
  parts = new Map();
  // The history lets a page write only to the entry that it is at, and Back has left that before it tells.
  views = new Map();

  // `subject` tells this shader's entries from those of another that was shown in the same window.
  constructor(main, subject) {
    Object.assign(this, { main, subject });
  }

  start(signal) {
    const usual = history.scrollRestoration;
    history.scrollRestoration = "manual";
    signal.addEventListener("abort", () => (history.scrollRestoration = usual));
    addEventListener("click", (event) => this.takeClick(event), { signal });
    addEventListener("pagehide", () => this.leave(), { signal });
    addEventListener("popstate", () => this.takeMove(), { signal });
    this.arrive();
  }

  takeClick(event) {
    const followed = event.target.closest?.("a[href^='#']");
    if (
      !followed ||
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.shiftKey ||
      event.altKey
    )
      return;
    event.preventDefault();
    this.go(followed.hash.slice(1), followed);
  }

  takeMove() {
    this.views.set(this.entry, { ...this.currentView(), followed: this.followed });
    this.arrive();
  }

  currentView() {
    return { scrollY, parts: [...this.parts].map(([name, part]) => [name, part.view]) };
  }

  leave(followed) {
    this.views.set(this.entry, { ...this.currentView(), followed: followed?.hash });
    history.replaceState({ subject: this.subject, entry: this.entry, view: this.views.get(this.entry) }, "");
  }

  go(address, followed) {
    this.leave(followed);
    // In a notebook's frame, a bare fragment would be relative to the notebook.
    history.pushState(null, "", `${location.href.split("#")[0]}#${address}`);
    this.arrive();
  }

  arrive() {
    const state = history.state?.subject === this.subject ? history.state : { entry: Math.random() };
    const view = this.views.get(state.entry) ?? state.view;
    Object.assign(this, { entry: state.entry, followed: view?.followed });
    history.replaceState({ ...state, subject: this.subject }, "");
    if (view) this.restore(view);
    else this.open(location.hash.slice(1));
  }

  open(address) {
    if ([...this.parts.values()].some((part) => part.open(address))) return;
    const section = [...this.main.children].find((each) => each.id === address);
    section?.scrollIntoView();
    section?.focus({ preventScroll: true });
  }

  restore({ scrollY, parts, followed }) {
    for (const [name, view] of parts) this.parts.get(name).restore(view);
    scrollTo(0, scrollY);
    const links = [...this.main.querySelectorAll("a")].filter((each) => each.hash === followed);
    (links.find((each) => each.closest(".current")) ?? links[0])?.focus({ preventScroll: true });
  }
}
