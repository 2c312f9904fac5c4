// The coach in the replay viewer. The server has judged and drawn every decision; this asks for
// them, and shows those of the move that the viewer is at.

const STORED = "paiju-coach";
const LONGEST_PAUSE = 3000;

// "", "open" or "try". It lasts from hand to hand, and through a reload.
let mode = null;
let here = null;
// A link that asks for the coach at the deal means the first decision.
const isLinked = new URLSearchParams(location.search).has("coach");

const viewer = () => document.getElementById("viewer");
const section = () => document.querySelector(".coach");
const one = (selector) => section().querySelector(selector);
const all = (selector) => [...section().querySelectorAll(selector)];
const isLoaded = () => Boolean(section() && one(".decisions"));
const show = (detail) => document.dispatchEvent(new CustomEvent("replay:show", { detail }));

// Storage may be turned off.
function remember() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify([viewer().dataset.base, mode]));
  } catch (error) {
    // The coach then closes at a reload.
  }
}

function recall() {
  if (isLinked) return "open";
  try {
    const [base, stored] = JSON.parse(sessionStorage.getItem(STORED));
    return base === viewer().dataset.base ? stored : "";
  } catch (error) {
    return "";
  }
}

async function load() {
  const asked = section();
  const form = one("form");
  const state = one(".coach-state");
  form.hidden = true;
  for (let pause = 300; asked.isConnected; pause = Math.min(pause * 1.3, LONGEST_PAUSE)) {
    const body = new URLSearchParams(new FormData(form));
    const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
    const html = answer && (await answer.text().catch(() => null));
    if (!asked.isConnected) return false;
    if (html && answer.status === 200 && !answer.redirected) {
      state.textContent = "";
      one(".coach-review").innerHTML = html;
      return true;
    }
    // A whole page is the sign-in, or an error's.
    if (html && !/<html/i.test(html) && answer.status < 500) state.innerHTML = html;
    else state.textContent = form.dataset.offline;
    if (!html || answer.status !== 202) break;
    await new Promise((resume) => setTimeout(resume, pause));
  }
  form.hidden = false;
  mode = "";
  remember();
  return false;
}

async function open(wanted, isAsked) {
  mode = wanted;
  remember();
  if (!isLoaded() && !(await load())) return;
  one("form").hidden = true;
  one(".coach-review").hidden = false;
  viewer().classList.add("coaching");
  // A seat that sits out, or whose cards are unknown, has none.
  const among = decisions().length ? decisions() : all(".decision");
  const near = among.find((each) => moveOf(each) >= here.move) || among[0];
  const goes = near && (isAsked || (mode === "try" && !here.viewpoint));
  if (goes) show(placeOf(near));
  show({});
  if (!isAsked) return;
  window.scrollTo(0, 0);
  one("[data-coach=next]").focus({ preventScroll: true });
}

function close() {
  mode = "";
  remember();
  one("form").hidden = false;
  one(".coach-review").hidden = true;
  viewer().classList.remove("coaching", "trying");
  show({});
  one("[data-coach=open]").focus({ preventScroll: true });
}

const moveOf = (element) => Number(element.dataset.move);
const seatOf = (element) => Number(element.dataset.seat);

// From a seat's viewpoint, only its own.
const decisions = () => all(".decision").filter((each) => !here.viewpoint || seatOf(each) === here.viewpoint);

// To try a decision, one sits in its seat.
const placeOf = (element) => ({ move: moveOf(element), viewpoint: mode === "try" || here.viewpoint ? seatOf(element) : 0 });

const following = () => decisions().find((each) => moveOf(each) > here.move);
const preceding = () => decisions().reverse().find((each) => moveOf(each) < here.move);

function draw() {
  // With every card open there is nothing to try.
  if (mode === "try" && !here.viewpoint) {
    mode = "open";
    remember();
  }
  viewer().classList.toggle("trying", mode === "try");
  one("[data-coach=trying]").checked = mode === "try";
  const current = decisions().filter((each) => moveOf(each) === here.move);
  for (const each of all(".decision")) each.hidden = !current.includes(each);
  for (const each of current) each.querySelector("[data-coach=all]").hidden = !each.querySelector(".other:not(.picked)") || each.classList.contains("in-full");
  one(".no-decision").hidden = current.length > 0;
  one("[data-coach=next]").setAttribute("aria-disabled", !following());
  one("[data-coach=previous]").setAttribute("aria-disabled", !preceding());
  for (const list of all(".costliest")) list.hidden = Number(list.dataset.for) !== here.viewpoint;
  const atMove = (values) => values.split(" ").slice(0, here.move).pop();
  one(".cursor").setAttribute("transform", `translate(${atMove(one("[data-xs]").dataset.xs)})`);
  for (const cell of all("[data-percents]")) cell.textContent = `${atMove(cell.dataset.percents)}%`;
}

function pick(decision, place) {
  decision.classList.add("answered");
  for (const row of decision.querySelectorAll("[data-choice]")) row.classList.toggle("picked", row.dataset.choice === place);
  for (const verdict of decision.querySelectorAll("[data-picked]")) verdict.hidden = verdict.dataset.picked !== place;
  decision.querySelector(".as-played").hidden = place !== "";
  draw();
  decision.querySelector(".answer").focus({ preventScroll: true });
}

function setTrying(isOn) {
  for (const decision of all(".answered")) {
    pick(decision, "");
    decision.classList.remove("answered");
  }
  open(isOn ? "try" : "open", false);
}

function goTo(element) {
  if (!element) return;
  show(placeOf(element));
  window.scrollTo(0, 0);
  section().parentElement.scrollTop = 0;
}

function goToPoint(chart, clientX) {
  const { left, width } = chart.getBoundingClientRect();
  const x = ((clientX - left) / width) * chart.viewBox.baseVal.width;
  const gaps = chart.dataset.xs.split(" ").map((each) => Math.abs(each - x));
  show({ move: gaps.indexOf(Math.min(...gaps)) + 1 });
}

const ACTIONS = {
  open: () => open("open", true),
  try: () => open("try", true),
  close,
  next: () => goTo(following()),
  previous: () => goTo(preceding()),
  go: goTo,
  trying: (box) => setTrying(box.checked),
  all: (button) => {
    button.closest(".decision").classList.add("in-full");
    draw();
  },
};

document.addEventListener("click", ({ target, clientX }) => {
  const control = target.closest("[data-coach], [data-pick], [data-xs]");
  if (!control) return;
  if (control.dataset.xs) goToPoint(control, clientX);
  else if (control.dataset.coach) ACTIONS[control.dataset.coach](control);
  else pick(control.closest(".decision"), control.dataset.pick);
});

document.addEventListener("replay:move", ({ detail }) => {
  here = detail;
  if (mode === null) mode = recall();
  if (!mode || !section()) return;
  if (viewer().classList.contains("coaching")) draw();
  else if (!one("form").hidden) open(mode, isLinked && here.move === 1);
});
