// Notes how a puzzle went. Only the first answer counts, and looking it up is one.

import { noteProgress } from "./progress.js";

const { game, day, outcome } = document.getElementById("answered").dataset;
noteProgress(game, ({ days }) => ({ days: { [day]: outcome || "wrong", ...days } }));
