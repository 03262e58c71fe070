// A seat's page: it sends each form to the API as an action, and polls for what has changed.

import { askForDie, closeDice } from "./dice.js";
import { element } from "./elements.js";
import { Outbox } from "./outbox.js";
import { redraw, rememberParts } from "./redrawing.js";

const POLL_MS = 1000;
const PATIENCE_MS = 8000;
const STALE_MS = 4000;
const DOUBLE_TAP_MS = 500;
const RESULT_MS = 4000;
const MOST_FAULTS = 3;
const OWN_DICE = "harpoon-annex own dice";

export const live = document.getElementById("live");
const [status, refusals, result, ownDice] = ["status", "refusals", "result", "own-dice"].map((id) =>
  document.getElementById(id),
);
const outbox = new Outbox(live.dataset.seat);
const sync = { tag: "", heardAt: Date.now(), hasFailed: false, isShutOut: false, isSending: false, polls: 0, newest: null };

const clock = () => live.querySelector("[data-part=clock]").dataset;
const request = (address, options) => fetch(address, { ...options, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });

// Sending

// A box called `figures:damage_taken` is a member of `figures`, and `also:0:points` one of the first of `also`.
// Each box called `group:` adds to `group`.
function actionOf(form, submitter) {
  const action = { action: form.dataset.action };
  const joined = form.dataset.joined ? live.querySelectorAll(`[data-joins="${form.dataset.joined}"]`) : [];
  for (const box of [...form.elements, ...joined]) {
    const isEmpty = box.type === "checkbox" ? !box.checked : !box.value?.trim();
    if (!box.name || isEmpty || (box.matches("button") && box !== submitter)) continue;
    const value = box.type === "checkbox" ? true : box.type === "number" ? box.valueAsNumber : "json" in box.dataset ? JSON.parse(box.value) : box.value;
    const [group, ...rest] = box.name.split(":");
    if (group === "figures") (action.figures ??= {})[rest.join(":")] = value;
    else if (group === "also") ((action.also ??= [])[rest[0]] ??= {})[rest[1]] = value;
    else if (rest.length) (action[group] ??= []).push(value);
    else action[group] = value;
  }
  if (action.also) action.also = action.also.filter(Boolean);
  if (action.action === "set") action.figures ??= {};
  return "rolled" in form.dataset && ownDice?.checked ? { ...action, ask: true, rolls: [] } : action;
}

// A quick second tap is a slip, unless something was typed in between. By then the answer to the first may
// have put another button under the finger, as Call off for Launch.
let lastTap = {};
const isJustAfterTap = (event) => event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
live.addEventListener("input", () => (lastTap = {}));
live.addEventListener("click", (event) => {
  if (event.detail > 1 && isJustAfterTap(event) && scrollY === lastTap.scrollY) event.preventDefault();
});

live.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const { label } = form.dataset;
  const button = `${label} ${event.submitter?.value}`;
  if (!form.dataset.action || (button === lastTap.button && isJustAfterTap(event))) return;
  lastTap = { button, at: event.timeStamp, scrollY };
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  queue(actionOf(form, event.submitter), label, form.getAttribute("id"));
});

// Puts an action in the outbox. The referee's is sent as the side whose eyes the page has.
export function queue(action, label, form) {
  const side = new URLSearchParams(location.search).get("side");
  const tap = JSON.stringify(action);
  const isWaiting = outbox.items.some((item) => item.tap === tap);
  if (isWaiting && !confirm(`“${label}” is already waiting to be sent. Do it a second time too?`)) return;
  refusals.replaceChildren();
  outbox.add({ ...action, meant_for: clock().time }, { tap, label, form, side });
  showStatus();
  sendAll();
}

// Sends the outbox in order, and stops at the first that cannot be delivered.
async function sendAll() {
  if (sync.isSending || sync.isShutOut) return;
  sync.isSending = true;
  try {
    for (let item; (item = outbox.items[0]) && (await send(item)); );
  } catch {
    sync.hasFailed = true;
  }
  closeDice();
  sync.isSending = false;
  showStatus();
}

// Returns false if the action has to wait.
async function send(item) {
  const headers = { Authorization: `Bearer ${live.dataset.token}`, "Content-Type": "application/json" };
  const address = live.dataset.actions + (item.side ? `?${new URLSearchParams({ side: item.side })}` : "");
  const logLength = Number(clock().logLength);
  const response = await request(address, { method: "POST", headers, body: JSON.stringify(item.action) });
  if (response.status === 500) {
    // It may have been stored before the fault, so only its own id may try again.
    item.faults = (item.faults ?? 0) + 1;
    outbox.replace(item);
    if (item.faults < MOST_FAULTS) return false;
  } else if (response.status > 500 || [401, 429].includes(response.status)) return false;
  const answer = await response.json();
  if (answer.needs) return addDie(item, answer.needs);
  outbox.remove(item);
  closeDice();
  result.replaceChildren();
  if (response.ok) {
    const form = document.getElementById(item.form);
    if (form && JSON.stringify(actionOf(form)) === item.tap) form.reset();
    showResult(item.action.action === "undo" ? ["Undone."] : linesAfter(answer, logLength));
  } else {
    const outcome = item.faults ? "the server failed. Look in the log before you try again." : `not done. ${answer.detail}`;
    announce(refusals, [`${item.label}: ${outcome}`]);
  }
  await refresh();
  return true;
}

// Returns the sentences of the view's log entries, after so many that the page has already shown.
// A plot shows the results of its turns by itself.
function linesAfter(view, shown) {
  const added = view.log.slice(Math.max(0, view.log.length - (view.log_length - shown)));
  return added.filter((entry) => !entry.result).flatMap(({ unit, lines }) => lines.map((line, index) => (unit && !index ? `${unit}: ${line}` : line)));
}

async function addDie(item, needs) {
  const { rolls } = item.action;
  const answer = await askForDie(needs, rolls.length > 0);
  if (answer === "back") rolls.pop();
  else if (answer === "rest") item.action.ask = false;
  else rolls.push(answer === "one" ? null : answer);
  if (answer === "cancel") outbox.remove(item);
  else outbox.replace(item);
  return true;
}

function announce(place, lines) {
  const notice = element("div", { className: "notice" });
  const text = element("div", { tabIndex: 0 });
  text.append(...lines.map((textContent) => element("p", { textContent })));
  notice.append(text, element("button", { type: "button", textContent: "OK", onclick: () => notice.remove() }));
  place.append(notice);
  return notice;
}

// A result goes by itself, since the sheet and the log keep it. A refusal stays until it is read.
function showResult(lines) {
  if (!lines.length) return;
  const notice = announce(result, lines);
  setTimeout(() => notice.remove(), RESULT_MS + lines.length * RESULT_MS / 2);
}

// Following

// Polls, and resolves once the newest poll has ended, so that the caller finds the page redrawn.
function refresh() {
  sync.newest = fetchParts(++sync.polls);
  return sync.newest;
}

async function fetchParts(poll) {
  try {
    const response = await request(live.dataset.sheet + location.search, { headers: { "If-None-Match": sync.tag } });
    const html = await response.text();
    // A later poll may have asked for another unit, or have a newer answer.
    if (poll !== sync.polls) return sync.newest;
    sync.isShutOut = response.status === 404;
    sync.hasFailed = !(response.ok || response.status === 304);
    if (!sync.hasFailed) sync.heardAt = Date.now();
    if (response.ok) {
      sync.tag = response.headers.get("ETag");
      redraw(live, element("template", { innerHTML: html }).content);
      live.dispatchEvent(new Event("redrawn"));
    }
  } catch {
    if (poll !== sync.polls) return sync.newest;
    sync.hasFailed = true;
  }
  showStatus();
}

function showStatus() {
  const waiting = outbox.items.map((item) => item.label);
  const isStale = sync.hasFailed || Date.now() - sync.heardAt > STALE_MS;
  const since = new Date(sync.heardAt).toLocaleTimeString();
  const sentences = [
    sync.isShutOut ? "This link no longer works. Ask the referee for the new one." : isStale && `Out of date: no answer since ${since}.`,
    waiting.length && (isStale || sync.isShutOut || !sync.isSending) && `Waiting to be sent: ${waiting.join(", ")}.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  if (status.textContent !== text) status.textContent = text;
  live.classList.toggle("stale", isStale);
}

async function follow() {
  if (!document.hidden) await refresh();
  sendAll();
  setTimeout(follow, POLL_MS);
}

// Shows another unit, or another kind of target, without leaving the page.
export async function show(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
  history.replaceState(null, "", `?${query}`);
  sync.tag = "";
  await refresh();
  if (sync.hasFailed) showResult(["What you picked opens when the server answers again."]);
}

live.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-unit]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  result.replaceChildren();
  await show({ unit: link.dataset.unit });
  if (sync.hasFailed) return;
  const name = live.querySelector(".name");
  name.focus({ preventScroll: true });
  if (name.getBoundingClientRect().top > innerHeight / 2 || name.getBoundingClientRect().top < 0) name.parentElement.scrollIntoView();
});

live.addEventListener("change", ({ target }) => {
  const { form } = target;
  if (form?.matches("[data-picks]")) show({ against: form.against.value, crossing: form.crossing?.checked && "on" });
});

if (ownDice) ownDice.checked = localStorage.getItem(OWN_DICE) === "yes";
ownDice?.addEventListener("change", () => localStorage.setItem(OWN_DICE, ownDice.checked ? "yes" : "no"));
document.addEventListener("visibilitychange", () => document.hidden || (showStatus(), refresh()));
setInterval(showStatus, POLL_MS);
rememberParts(live);
follow();
