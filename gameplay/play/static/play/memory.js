// What this browser keeps between visits. One that may store nothing keeps it while the page lasts.

const kept = new Map();

export function recall(name, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`paiju.${name}`)) ?? kept.get(name) ?? otherwise;
  } catch {
    return kept.get(name) ?? otherwise;
  }
}

export function remember(name, value) {
  kept.set(name, value);
  try {
    localStorage.setItem(`paiju.${name}`, JSON.stringify(value));
  } catch {
    // It is in `kept`.
  }
}
