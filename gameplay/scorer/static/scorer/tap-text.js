// A tap, in words and drawn cards.

export const format = (text, values) => text.replace(/{(\w+)}/g, (whole, name) => values[name]);

export const isPoints = ({ type }) => ["result", "summary", "winning_hand"].includes(type);

export const cardsIn = (config, text = "") => text.match(new RegExp([...config.kinds, "\\?"].join("|"), "g")) || [];

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function fill(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

export function cardsOfTap(config, { type, fields }, skip = null) {
  const { cards, asides } = config.types[type];
  const groups = cards.filter((name) => name !== skip).flatMap((name) => (fields[name] || "").split("/"));
  return [
    ...groups.filter(Boolean).map((group) => element("span", "group", ...cardsIn(config, group).map(picture))),
    ...Object.keys(asides)
      .filter((name) => fields[name])
      .map((name) => element("small", "", asides[name].replace("%(value)s", fields[name]))),
  ];
}

export function describeTap(config, names, tap) {
  const { type, fields } = tap;
  if (type === "undo") return [config.words.undo];
  if (type === "sign") return [`${names[fields.seat]} · ${config.words.sign}`];
  if (type === "result") return [names.map((name, seat) => `${name} ${fields[`points${seat}`] || 0}`).join(" · ")];
  if (type === "summary") return [chosenIn(tap, names).join(" · ")];
  const { label, seat } = config.types[type];
  const who = names[type === "winning_hand" ? fields.winner : fields[seat]];
  return [`${who || ""} ${label} `, ...cardsOfTap(config, tap)];
}

// A summary, in the words on its buttons.
function chosenIn({ fields }, names) {
  const boxes = [...document.querySelector('[data-form="summary"]').elements];
  const chosen = boxes.filter(({ name, value }) => name !== "dealer" && fields[name] === value && (value || name === "winner"));
  return chosen.map((box) => ("seats" in box.dataset && names[box.value]) || box.labels[0].textContent);
}

function picture(card) {
  const source = card === "?" ? document.getElementById("back").content : document.querySelector(`[data-key="${card}"]`);
  return source.querySelector(".cards").cloneNode(true);
}
