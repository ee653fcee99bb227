// The theme follows the system until the reader chooses the other one.

const THEME_KEY = "unshade-theme";

// A browser may forbid storage, and then a choice lasts only as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function mountTheme(switcher) {
  const { dataset } = document.documentElement;
  dataset.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? "";
  switcher.onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (dataset.theme || system) === "dark" ? "light" : "dark";
    dataset.theme = other === system ? "" : other;
    withStorage((storage) => storage.setItem(THEME_KEY, dataset.theme));
  };
}
