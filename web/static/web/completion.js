// Offers names from the catalog in any box with data-complete, which lists the collections to look in.

const PAUSE_MS = 120;
// What comes before a name on a line: a bracket and its count, w/ or // and a count, a comma, or a colon.
const BEFORE_A_NAME = /^.*(?:\((?:\d+|R)\)\d*\s+|(?:\bw\/|\/\/)\s*\d*\s*|[,:]\s*(?:\d+\s+)?)|^\d+\s+/i;

let waiting;
let lists = 0;

async function namesFor(box, text, address = document.documentElement.dataset.names) {
  if (text.trim().length < 2) return [];
  const query = new URLSearchParams({ q: text, among: box.dataset.complete ?? "" });
  try {
    const response = await fetch(`${address}?${query}`);
    return (await response.json()).results;
  } catch {
    return []; // Typing the name in full still works.
  }
}

// A box for one name uses the browser's own list.
async function offerInList(box) {
  const typed = box.value;
  const names = await namesFor(box, typed);
  if (box.value === typed) fillDatalist(box, names);
}

function fillDatalist(box, names) {
  if (!box.list) {
    const options = Object.assign(document.createElement("datalist"), { id: `names-${++lists}` });
    document.body.append(options);
    box.setAttribute("list", options.id);
  }
  box.list.replaceChildren(...names.map((name) => new Option(name.label, name.text)));
}

// A box of lines gets buttons below it, which Tab reaches next.
async function offerBelow(box) {
  const typed = box.value;
  const end = box.selectionStart;
  const line = typed.slice(0, end).split("\n").pop();
  const fragment = box.dataset.complete === "sources" ? line : line.replace(BEFORE_A_NAME, "");
  const names = await namesFor(box, fragment);
  if (box.value !== typed) return;
  const offers = offersOf(box);
  const buttons = names.filter((name) => name.text !== fragment.trim()).map((name) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: name.text, title: name.label });
    button.addEventListener("click", () => {
      box.setRangeText(name.text, end - fragment.length, end, "end");
      offers.replaceChildren();
      box.focus();
      box.dispatchEvent(new Event("change", { bubbles: true }));
    });
    return button;
  });
  offers.replaceChildren(...buttons);
}

function offersOf(box) {
  if (!box.nextElementSibling?.matches(".offers")) {
    const offers = Object.assign(document.createElement("div"), { className: "offers", role: "group", ariaLabel: "Suggested names", ariaLive: "polite" });
    box.after(offers);
  }
  return box.nextElementSibling;
}

// A search box gets links below it, which the arrow keys walk.
async function suggest(box) {
  const typed = box.value;
  const names = await namesFor(box, typed);
  if (box.value !== typed) return;
  const offers = offersOf(box);
  offers.classList.add("suggestions");
  offers.replaceChildren(...names.map((name) => Object.assign(document.createElement("a"), { href: name.url, textContent: name.label })));
}

document.addEventListener("keydown", (event) => {
  const form = event.target.closest("[role=search]");
  const stops = [...(form?.querySelectorAll("[data-suggest], .suggestions a") ?? [])];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && stops.length > 1) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  } else if (form && event.key === "Escape") {
    stops[0].focus();
    form.querySelector(".suggestions")?.replaceChildren();
  }
});

document.addEventListener("input", ({ target }) => {
  const offer = "suggest" in target.dataset ? suggest : target.dataset.complete && (target.tagName === "TEXTAREA" ? offerBelow : offerInList);
  if (!offer) return;
  clearTimeout(waiting);
  waiting = setTimeout(offer, PAUSE_MS, target);
});

// In a force's grid, a row is offered the sides so far, its aircraft's loads, and the ships of its side.
document.addEventListener("focusin", async ({ target }) => {
  const cell = (row, name) => row.querySelector(`[name="units.${name}"]`)?.value.trim();
  const row = target.closest("[data-grid] tr");
  const rows = [...(row?.parentElement.rows ?? [])].filter((other) => other !== row);
  const asOptions = (texts) => [...new Set(texts)].filter(Boolean).map((text) => ({ text, label: text }));
  if (target.name === "units.side") {
    const named = [...document.getElementsByName("sides.name")].map((box) => box.value.trim());
    const sides = asOptions([...named, ...rows.map((other) => cell(other, "side"))]);
    fillDatalist(target, sides.length > 1 ? sides : asOptions([sides[0]?.text, "Blue", "Red"]));
  } else if (target.name === "units.loadout") {
    fillDatalist(target, await namesFor(target, cell(row, "platform"), document.documentElement.dataset.loads));
  } else if (target.name === "units.aboard") {
    const mates = rows.filter((other) => cell(other, "side") === cell(row, "side") && !cell(other, "aboard") && !cell(other, "loadout"));
    fillDatalist(target, asOptions(mates.map((other) => cell(other, "name") || cell(other, "platform"))));
  }
});
