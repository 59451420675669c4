// What a page shows is in its address, as in #show=missed&call=42, so Back, Forward, reload and a copied link all work.

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A link to the view with these values. Empty ones are left out. */
const linkTo = (values) => `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""))}`;

/** Changes part of the address. With `replace`, Back does not stop at the view that is left. */
function go(changes, { replace = false } = {}) {
  const link = linkTo({ ...address(), ...changes });
  history[replace || link === linkTo(address()) ? "replaceState" : "pushState"](null, "", link);
  dispatchEvent(new Event("popstate"));
}

/** Calls `show(address)` now and after every change. */
function follow(show) {
  addEventListener("popstate", () => show(address()));
  show(address());
}
