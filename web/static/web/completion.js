// Offers names from the catalog in any box with data-complete, which lists the collections to look in.

const PAUSE_MS = 120;
// What comes before a name on a line: a bracket and its count, w/ or // and a count, a comma, or a colon.
const BEFORE_A_NAME = /^.*(?:\((?:\d+|R)\)\d*\s+|(?:\bw\/|\/\/)\s*\d*\s*|[,:]\s*(?:\d+\s+)?)|^\d+\s+/i;

let waiting;
let lists = 0;

// The names go by the year of the box's form, if it has one.
async function namesFor(box, text, address = document.documentElement.dataset.names) {
  if (text.trim().length < 2) return [];
  const query = new URLSearchParams({ q: text, among: box.dataset.complete ?? "" });
  const year = box.form?.elements.year?.value.trim();
  if (/^\d{4}$/.test(year)) query.set("year", year);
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

// A force's boxes are offered what its other boxes hold.
const column = (name) => [...document.querySelectorAll(`[name="${name}"]`)];
const texts = (name) => column(name).map((box) => box.value.trim());
const cell = (box, name) => box.closest("[data-row]").querySelector(`[name$=".${name}"]`).value.trim();
const classOf = (box) => cell(box, "platform").replace(" (base fit)", "");
const fold = (name) => name.trim().toLowerCase();
const asOptions = (names) => [...new Map(names.filter(Boolean).map((text) => [fold(text), { text, label: text }])).values()];

function offeredSides() {
  const sides = asOptions([...texts("units.side"), ...texts("sides.name")]);
  return sides.length > 1 ? sides : asOptions([sides[0]?.text, "Blue", "Red"]);
}

async function offeredBases(box) {
  const onSide = (name) => column(name).filter((other) => other.value.trim() && fold(cell(other, "side")) === fold(cell(box, "side")));
  const mates = onSide("units.platform").filter((other) => !other.closest("[data-row]").contains(box));
  const ships = await Promise.all(mates.map(async (mate) => {
    const [best] = await namesFor(mate, mate.value.replace(/\(.*/, ""));
    return best?.url.includes("/ships/") && (cell(mate, "name") || classOf(mate));
  }));
  return asOptions([...onSide("airfields.name").map((airfield) => airfield.value.trim()), ...ships]);
}

const OFFERS = {
  "sides.team": () => asOptions([...texts("sides.team"), "Neutral"]),
  side: offeredSides,
  "airfields.side": offeredSides,
  "units.side": offeredSides,
  "units.loadout": (box) => namesFor(box, classOf(box), document.documentElement.dataset.loads),
  "units.aboard": offeredBases,
};

// The sides' names, as the units and airfields have them.
let sideNames;

document.addEventListener("focusin", async ({ target }) => {
  if (target.name === "sides.name") sideNames ??= texts("sides.name");
  if (Object.hasOwn(OFFERS, target.name)) fillDatalist(target, await OFFERS[target.name](target));
});

// A renamed side takes its units and airfields along, but not while two sides share a name, as during a swap.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "sides.name" || !sideNames) return;
  const names = texts("sides.name");
  if (asOptions(names).length < names.filter(Boolean).length) return;
  const renamed = new Map(sideNames.map((name, row) => [fold(name), name && names[row]]));
  for (const box of [...column("units.side"), ...column("airfields.side")]) box.value = renamed.get(fold(box.value)) || box.value;
  sideNames = names;
});
