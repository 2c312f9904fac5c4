// On a seat's other pages, says when the table needs its player.

import { Feed, fetchLive } from "../frame/live.js";

const notice = document.getElementById("back-to-table");
const address = notice.querySelector("a").pathname;

function show({ phase, decision, deadline, now }) {
  const isSoon = phase === "waiting" && deadline && deadline - now < 30;
  const words = decision ? "asked" : phase === "playing" ? "playing" : isSoon ? "soon" : "";
  notice.hidden = !words;
  notice.querySelector("span").textContent = notice.dataset[words] || "";
}

const refresh = async () => show(JSON.parse((await fetchLive(address, { Accept: "application/json" })).text));
new Feed(refresh, { address, onView: show, onTrouble() {} });
