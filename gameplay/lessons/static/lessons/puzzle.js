// A day's puzzle. The answer is on another page, which the chosen card leads to.

import { Table } from "../play/table.js";

const part = (name) => document.getElementById(name);
const frame = JSON.parse(part("puzzle").textContent);

const table = new Table({
  choose(decision, move) {
    const { picks } = frame.decision.choices.find((each) => each.move === move);
    location.href = `${part("answer").href}&card=${encodeURIComponent(picks.join(" "))}`;
    // So that the question is open for whoever comes back.
    return false;
  },
});
table.root.dataset.pick = part("puzzle-question").content.textContent;
table.show({ ...frame, heading: part("puzzle-title").innerHTML });
