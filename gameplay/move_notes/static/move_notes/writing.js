// The replay's form for a note. It follows the move that is shown until something is typed.

// By the form's address, since going to another hand replaces the form.
const drafts = new Map();

const noteForm = () => document.querySelector("#write-note form");

function follow() {
  const form = noteForm();
  if (!form) return;
  const { move, text } = form.elements;
  const draft = drafts.get(form.action);
  if (draft && !text.value) {
    [move.value, text.value] = draft;
    form.parentElement.open = true;
  }
  if (!text.value) move.value = document.getElementById("viewer").dataset.move;
}

document.addEventListener("replay:move", follow);

document.addEventListener("input", ({ target: { form } }) => {
  if (!form || form !== noteForm()) return;
  const { move, text } = form.elements;
  if (text.value) drafts.set(form.action, [move.value, text.value]);
  else drafts.delete(form.action);
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("a[href='#write-note']")) return;
  event.preventDefault();
  const form = noteForm();
  form.parentElement.open = true;
  form.elements.text.focus({ preventScroll: true });
  form.scrollIntoView({ block: "nearest" });
});
