// Forms that outlive Back, a reload and a new login, grids that grow, and the designer's live preview.

const PAUSE_MS = 250;
const LONGEST_ADDRESS = 4000;
const CSRF = "csrfmiddlewaretoken";
const DOUBLE_CLICK_MS = 700;

// The second click of a double click sends nothing. The server also knows a repeat of a save when it sees one.
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// A login in another tab replaces the CSRF token, so a form takes the current one as it is sent.
document.addEventListener("formdata", ({ formData }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && formData.has(CSRF)) formData.set(CSRF, token);
});

// Typing in a grid's last row adds an empty one.
function grow(typedIn) {
  const row = typedIn.closest("[data-grid] > *");
  if (!row || row.nextElementSibling) return;
  const spare = row.cloneNode(true);
  spare.removeAttribute("id");
  spare.dataset.row = row.parentElement.children.length + 1;
  for (const box of spare.querySelectorAll("input, select, textarea")) {
    box.value = "";
    box.removeAttribute("list");
    box.ariaLabel = box.ariaLabel.replace(/\d+$/, spare.dataset.row);
  }
  row.after(spare);
}

document.addEventListener("input", ({ target }) => grow(target));

// Typing an unsettled line's weapon line picks that answer. Leaving the line unsettled empties the box, which would count.
document.addEventListener("input", ({ target }) => {
  const question = target.closest("[data-question]");
  const box = question?.querySelector("textarea");
  if (target === box) question.querySelector(box.value.trim() ? "[value=typed]" : "[type=radio][value='']").checked = true;
  else if (box && !target.value) box.value = "";
}, { capture: true });

// A browser that loads a page afresh restores no hidden box and no added row, so a form for a new record
// keeps its boxes in the history entry. Its token comes back with them, and a second save edits the first.
function keep(form, address) {
  const boxes = [...new FormData(form)].filter(([name]) => name !== CSRF);
  history.replaceState({ boxes }, "", address);
}

function restore(form, boxes) {
  const kept = new URLSearchParams(boxes);
  for (const name of new Set(kept.keys())) {
    kept.getAll(name).forEach((value, index) => {
      const box = form.querySelectorAll(`[name="${CSS.escape(name)}"]:not([type=checkbox], [type=radio])`)[index];
      if (!box) return;
      if (box.value !== value) box.closest("details")?.toggleAttribute("open", true);
      box.value = value;
      if (value) grow(box);
    });
  }
  for (const tick of form.querySelectorAll("[type=checkbox], [type=radio]")) tick.checked = kept.getAll(tick.name).includes(tick.value);
}

// An article is too long for an address, so the server draws its page again from the kept boxes.
function resend(form, boxes) {
  const hidden = boxes.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.replaceChildren(form.elements[CSRF], ...hidden);
  form.submit();
}

// The server draws the whole page for the form as it stands, and the parts with data-live are taken from that.
function preview(form) {
  const address = form.getAttribute("action");
  let waiting;
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    const body = new FormData(form);
    const text = await fetch(address, { method: "POST", body }).then((response) => response.text(), () => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    if (mine !== asked) return;
    // If the server could not answer, the button comes back, and pressing it shows why.
    form.querySelector("[data-without-script]").hidden = Boolean(page.querySelector("[data-preview]"));
    for (const part of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(part.id);
      // The picker is not part of the design, so a preview knows nothing of its errors.
      if (fresh && !part.closest("#picker")) part.replaceChildren(...fresh.childNodes);
    }
    for (const box of form.querySelectorAll("[name][id]:not(#picker *)")) {
      box.ariaInvalid = page.getElementById(box.id)?.getAttribute("aria-invalid") ?? null;
    }
    // The address then holds the design, so that it can be shared.
    const query = new URLSearchParams([...body].filter(([name, text]) => name === "name" || (text && !/^(csrf|submission|line-)/.test(name))));
    if (!body.has("article") && query.toString().length < LONGEST_ADDRESS) keep(form, `${address}?${query}`);
  }

  for (const kind of ["input", "change"]) {
    form.addEventListener(kind, ({ target }) => {
      if (target.name === "fit") return kind === "change" && form.requestSubmit();
      clearTimeout(waiting);
      waiting = setTimeout(refresh, PAUSE_MS);
    });
  }
  form.querySelector("[data-without-script]").hidden = true;
  form.querySelector("#picker").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    form.requestSubmit(form.querySelector("[value=add]"));
  });
}

function rememberBoxes(form) {
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const boxes = isReturn && history.state?.boxes;
  if (boxes && boxes.some(([name]) => name === "article") && !form.elements.article) return resend(form, boxes);
  // A page that answered a post may stand at an address that does not give this form.
  const address = form.getAttribute("action");
  const remember = () => keep(form, address === location.pathname ? null : address);
  form.addEventListener("input", remember);
  form.addEventListener("submit", remember);
  if (form.matches("[data-preview]")) preview(form);
  if (boxes) {
    restore(form, boxes);
    form.dispatchEvent(new Event("change"));
  }
}

document.querySelectorAll("form[data-creates]").forEach(rememberBoxes);

// Any other long form is drawn afresh from the catalog, so the browser asks before it drops what was typed.
function warnIfUnsaved(form) {
  let isUnsaved = false;
  form.addEventListener("input", () => (isUnsaved = true));
  form.addEventListener("submit", () => (isUnsaved = false));
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

document.querySelectorAll("form.record-form:not([data-creates]), form[data-book]").forEach(warnIfUnsaved);

// Copy from my book: Enter takes a figure and moves on, and the arrows skip.
function setUpBookForm(form) {
  const rows = [...form.querySelectorAll("[data-figure]")];
  const count = () => {
    const open = rows.filter((row) => !row.querySelector(":checked") && !row.querySelector("[type=text]")?.value.trim());
    form.querySelector("[data-left]").textContent = open.length.toLocaleString("en");
  };
  form.addEventListener("input", count);
  form.addEventListener("keydown", (event) => {
    const row = event.target.closest("[data-figure]");
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!row || !step || event.target.href) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return form.requestSubmit();
    const same = row.querySelector("[type=checkbox]");
    if (event.key === "Enter" && same) same.checked = !row.querySelector("[type=text]")?.value.trim();
    (rows[rows.indexOf(row) + step]?.querySelector("input") ?? form.querySelector("button")).focus();
    count();
  });
  count();
}

document.querySelectorAll("form[data-book]").forEach(setUpBookForm);
