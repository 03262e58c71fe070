// Asking a player who rolls real dice for the next one.

import { element } from "./elements.js";

const MOST_BUTTONS = 12;
const DOUBLE_TAP_MS = 350;
const dialog = document.getElementById("dice");

// Resolves to a number, or to "one", "rest", "back" or "cancel".
export function askForDie(needs, canGoBack) {
  const box = dialog.querySelector("input");
  const faces = Array.from({ length: needs.highest - needs.lowest + 1 }, (_, index) => needs.lowest + index);
  const hasButtons = needs.choices.length > 0 || faces.length <= MOST_BUTTONS;
  const label = (face) => (needs.choices.length ? `${face}: ${needs.choices[face - 1]}` : face);
  dialog.querySelector(".so-far").replaceChildren(...needs.so_far.slice(-4).map((textContent) => element("p", { textContent })));
  dialog.querySelector("h2").textContent = `Roll ${needs.die}`;
  dialog.querySelector(".purpose").textContent = `For ${needs.purpose}.`;
  const buttons = hasButtons ? faces.map((face) => element("button", { type: "button", value: face, textContent: label(face) })) : [];
  dialog.querySelector(".faces").replaceChildren(...buttons);
  dialog.querySelector(".faces").classList.toggle("named", needs.choices.length > 0);
  dialog.querySelector("[value=back]").disabled = !canGoBack;
  Object.assign(box, { value: "", min: 0, max: needs.highest });
  box.form.hidden = hasButtons;
  if (!dialog.open) dialog.showModal();
  (buttons[0] ?? box).focus();
  // The second half of a double tap must not answer the next question.
  const answerableAt = performance.now() + DOUBLE_TAP_MS;
  return new Promise((resolve) => {
    dialog.onclick = ({ target, detail }) => {
      if (!target.matches("button[type=button]") || (detail > 1 && performance.now() < answerableAt)) return;
      resolve(Number(target.value) || target.value);
    };
    dialog.onsubmit = (event) => {
      event.preventDefault();
      resolve(box.valueAsNumber);
    };
    dialog.oncancel = () => resolve("cancel");
  });
}

export const closeDice = () => dialog?.close();
