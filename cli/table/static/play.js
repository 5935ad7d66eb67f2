// Playing: clicks become moves. The server holds the game, so a reload loses nothing.

import { $, actionsOf, call, choiceButton, element, mark, notify, onKeys, placeNear, show } from "./page.js";

let frame;
let lastClicked;

function update(next) {
  frame = next;
  show(frame, frame.told);
  $("afterwards").hidden = !frame.outcome;
  $("resign").hidden = Boolean(frame.outcome);
  $("hint").hidden = Boolean(frame.outcome) || !frame.hints;
  $("choices").querySelector(`[data-actions="${frame.passing}"]`)?.append(element("kbd", "space"));
}

// One request at a time. After a refusal, as when another tab has moved, catch up with the game.
async function send(name, body = {}, then = update) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  try {
    then(await call(name, { moment: frame.moment, ...body }));
  } catch (error) {
    await call("frame").then(update, () => {});
    notify(error.message, true);
  } finally {
    document.body.ariaBusy = "false";
  }
}

function choose(event) {
  const clicked = event.target.closest("[data-actions]");
  // A double click may repeat a choice, but must not take whatever has appeared in its place.
  if (!clicked || (event.detail > 1 && clicked.dataset.actions !== lastClicked)) return;
  lastClicked = clicked.dataset.actions;
  const actions = actionsOf(clicked);
  if (actions.length === 1) return send("move", { action: actions[0] });
  $("menu").replaceChildren(...frame.choices.filter(({ action }) => actions.includes(action)).map(choiceButton));
  $("menu").showPopover();
  $("tip").hidden = true;
  placeNear($("menu"), event);
}

function hint() {
  if ($("hint").hidden) return;
  send("hint", {}, ({ action }) => {
    mark(action);
    notify(`Hint: ${frame.choices.find((choice) => choice.action === action).label}`);
  });
}

export async function start() {
  update(await call("frame"));
  document.body.classList.add("playing");
  addEventListener("click", choose);
  $("hint").onclick = hint;
  $("deal").onclick = () => send("deal");
  $("resign").onclick = () => confirm("Give this game up?") && send("resign");
  onKeys({
    h: hint,
    " ": (event) => !event.repeat && frame.passing !== null && send("move", { action: frame.passing }),
  });
  document.body.ariaBusy = "false";
}
