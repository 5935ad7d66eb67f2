import { $, call, notify } from "./page.js";
import * as play from "./play.js";
import * as replay from "./replay.js";

try {
  const about = await call("about");
  document.title = `${about.title} · wartable`;
  $("rules-text").textContent = about.rules;
  $("show-rules").onclick = () => $("rules").showModal();
  await (about.replay ? replay.start(about.replay) : play.start());
} catch (error) {
  notify(error.message, true);
}
