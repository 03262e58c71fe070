// The records that the user has ticked, in a bar at the foot of each page. Every tab shares them until they are cleared.

const KEPT = "selection";
const tray = document.querySelector("[data-tray]");
const ticks = () => document.querySelectorAll("input[data-pick]");
const annexOf = (reference) => reference.split("/")[0];

let picked = new Map();

function read() {
  try {
    picked = new Map(JSON.parse(localStorage.getItem(KEPT)));
  } catch {
    // The browser refuses storage, so the picks last for this page.
  }
}

function load() {
  read();
  show();
}

function change(edit) {
  read();
  edit();
  show();
  try {
    localStorage.setItem(KEPT, JSON.stringify([...picked]));
  } catch {
    // As in read.
  }
}

function chip([reference, name]) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: `${name} ×`, ariaLabel: `Remove ${name}` });
  button.addEventListener("click", () => change(() => picked.delete(reference)));
  const item = document.createElement("li");
  item.append(button);
  return item;
}

function show() {
  for (const tick of ticks()) tick.checked = picked.has(tick.value);
  for (const part of document.querySelectorAll("[data-without-tray]")) part.hidden = true;
  for (const part of document.querySelectorAll("[data-with-tray]")) part.hidden = false;
  // The bar's buttons leave the page, which would lose what was typed into a form.
  tray.hidden = !picked.size || Boolean(document.querySelector("main form[method=post] :is(input:not([type=hidden]), select, textarea)"));
  tray.querySelector("ul").replaceChildren(...[...picked].map(chip));
  const all = [...picked.keys()];
  const taken = {
    units: all.filter((reference) => ["ships", "aircraft"].includes(annexOf(reference))),
    alike: all.filter((reference) => annexOf(reference) === annexOf(all.at(-1))),
  };
  for (const link of tray.querySelectorAll("[data-takes]")) {
    const references = taken[link.dataset.takes];
    link.search = new URLSearchParams(references.map((reference) => ["pick", reference]));
    link.hidden = !references.length;
    link.dataset.label ??= link.textContent;
    link.textContent = link.dataset.label + (references.length < all.length ? ` (${references.length} of ${all.length})` : "");
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.pick) change(() => (target.checked ? picked.set(target.value, target.dataset.pick) : picked.delete(target.value)));
});
tray.querySelector("[data-clear]").addEventListener("click", () => change(() => picked.clear()));
addEventListener("pageshow", load);
addEventListener("storage", load);
load();
