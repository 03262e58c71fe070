// Bringing the page up to date without disturbing what the player is typing or reading.

const drawnFrom = new WeakMap();

export function rememberParts(root) {
  for (const part of [root, ...root.querySelectorAll("[data-part]")]) drawnFrom.set(part, part.outerHTML);
}

// Makes the children of `shown` like those of `fresh`. A part that has not changed is left alone.
export function redraw(shown, fresh) {
  const parts = new Map([...shown.children].map((child) => [child.dataset.part ?? child.className, child]));
  const wanted = [...fresh.children].map((child) => {
    const old = parts.get(child.dataset.part ?? child.className);
    if (old && !child.dataset.part) redraw(old, child);
    else if (!old) rememberParts(child);
    else if (drawnFrom.get(old) !== child.outerHTML) return replacePart(old, child);
    return old ?? child;
  });
  for (const child of [...shown.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => shown.children[index] === child || shown.insertBefore(child, shown.children[index]));
}

function replacePart(old, fresh) {
  drawnFrom.set(fresh, fresh.outerHTML);
  const focused = old.contains(document.activeElement) && keyOf(document.activeElement);
  const edited = new Map(controlsOf(old).filter(isEdited).map((box) => [keyOf(box), box]));
  const folds = new Map([...old.querySelectorAll("details[id]")].map((fold) => [fold.id, fold.open]));
  old.replaceWith(fresh);
  for (const fold of fresh.querySelectorAll("details[id]")) fold.open = folds.get(fold.id) ?? fold.open;
  for (const box of controlsOf(fresh)) {
    const before = edited.get(keyOf(box));
    if (before) Object.assign(box, { value: before.value, checked: before.checked });
    if (keyOf(box) === focused) box.focus({ preventScroll: true });
  }
  return fresh;
}

const controlsOf = (part) => [...part.querySelectorAll("input:not([hidden], [type=hidden]), select, button, summary, a")];

function keyOf(box) {
  const form = box.form?.getAttribute("id") ?? box.form?.dataset.label;
  return [form, box.id, box.name, box.matches("button, summary, a") && (box.dataset.unit ?? box.textContent)].join();
}

function isEdited(box) {
  if (box.form?.matches("[data-picks]")) return false;
  if (box.matches("select")) return box.selectedIndex !== Math.max(0, [...box.options].findIndex((option) => option.defaultSelected));
  return box.matches("input") && (box.type === "checkbox" ? box.checked !== box.defaultChecked : box.value !== box.defaultValue);
}
