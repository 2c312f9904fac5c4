// The form on show, and its draft: what was typed, for which hand, and under which names.
// If somebody else changes the hand or the seats meanwhile, it is stopped until the scorer has looked.

import { asSeatedNow, fieldsOf, formOf, setUp, showAsked } from "./forms.js";
import { describeChanges } from "./status.js";
import { clearExcluded, showSitters } from "./summary.js";
import { fill, format, isPoints } from "./tap-text.js";

const mark = (form) => form && JSON.stringify([form.type, form.fields, form.known, form.replaces, form.counts]);
// These take long to fill in, so their drafts outlast a change of tab, a refusal and a reload.
const isKept = (form) => !form.replaces && (isPoints(form) || (form.type === "reveal" && form.known));
const draftName = ({ type, fields }) => `${type} ${fields.seat || ""}`;

// One that is taller than the screen shows its top.
function bringIntoView(form) {
  const room = innerHeight - parseFloat(getComputedStyle(form).scrollMarginTop);
  form.scrollIntoView({ block: form.offsetHeight > room ? "start" : "nearest" });
}

export class OpenForm {
  constructor(config, queue) {
    Object.assign(this, { config, queue });
    // { type, hand, fields, known, counts, needs, replaces, sendsItself, canClose }
    this.wanted = null;
    // { type, hand, fields, seating, isStale }
    this.draft = null;
    // The keys have gone to the box that was tapped by then.
    document.addEventListener("click", () => this.wanted && this.showTitle(formOf(this.wanted.type)));
  }

  hasDraft(type) {
    return Boolean(this.queue.kept.drafts[`${type} `]);
  }

  show(wanted) {
    const before = this.wanted;
    const isSame = Boolean(before && wanted) && draftName(before) === draftName(wanted) && before.replaces === wanted.replaces;
    this.wanted = wanted;
    document.querySelectorAll("[data-form]").forEach((form) => (form.hidden = !wanted || form.dataset.form !== wanted.type));
    if (!isSame) this.draft = wanted && this.keptDraft();
    const wasStale = isSame && this.draft && this.draft.isStale;
    const isReseated = Boolean(this.draft) && !wanted.replaces && this.checkDraft(isSame);
    this.outsideChanges = this.queue.outsideChanges;
    if (!wanted) return;
    const form = formOf(wanted.type);
    // After an undo, or another phone's hand, the deal has moved on from under the draft.
    if (isSame && this.draft && wanted.fields.dealer !== before.fields.dealer) delete this.draft.fields.dealer;
    if (isReseated || mark(wanted) !== mark(before)) {
      setUp(form, { ...wanted, fields: { ...wanted.fields, ...(this.draft && this.draft.fields) } });
    }
    this.showHeading(form);
    const isStale = Boolean(this.draft && this.draft.isStale);
    if (isStale ? !wasStale : !isSame && !isPoints(wanted)) bringIntoView(form);
  }

  keptDraft() {
    const { wanted } = this;
    const draft = isKept(wanted) && this.queue.kept.drafts[draftName(wanted)];
    return draft && (isPoints(wanted) || draft.hand === wanted.hand) ? draft : null;
  }

  // It says whether the seats have changed.
  checkDraft(wasOnShow) {
    const { draft, wanted, queue } = this;
    const before = JSON.stringify(draft);
    const isReseated = String(draft.seating.people) !== String(queue.state.people);
    if (isReseated) {
      draft.fields = asSeatedNow(draft, queue.state.people).fields;
      draft.oldNames = draft.oldNames || draft.seating.names;
      draft.seating = queue.seating;
    }
    // While it is on show, this phone's own taps only change its heading.
    const isChanged = wasOnShow ? this.outsideChanges !== queue.outsideChanges : draft.hand !== wanted.hand;
    if (isReseated || isChanged) draft.isStale = true;
    if (!draft.isStale) draft.hand = wanted.hand;
    if (JSON.stringify(draft) !== before) this.keep();
    return isReseated;
  }

  // The hand, the player, and which of several boxes the keys fill.
  showTitle(form) {
    const { config, draft, queue, wanted } = this;
    const { seat, winner } = fieldsOf(form);
    const hand = isPoints(wanted) && (draft || wanted).hand ? format(config.words.hand, draft || wanted) : "";
    const whose = wanted.type === "result" ? "" : queue.state.names[seat || winner];
    form.querySelector("[data-whose]").textContent = [hand, whose].filter(Boolean).join(" · ");
    const what = form.querySelector("[data-what]");
    const hasSeveral = form.querySelectorAll(".field:not([hidden]) [data-cards]").length > 1;
    const inUse = hasSeveral && form.querySelector(".in-use:not([hidden]) label");
    what.textContent = inUse ? inUse.textContent : what.dataset.what;
  }

  showHeading(form) {
    const { config, draft, queue, wanted } = this;
    showSitters(config, form);
    this.showTitle(form);
    form.querySelector("[data-close]").hidden = !wanted.canClose;
    const isStale = Boolean(draft && draft.isStale);
    const notice = form.querySelector("[data-stale]");
    notice.hidden = !isStale;
    form.querySelector("button:not([type])").disabled = isStale;
    if (!isStale) return;
    fill(notice.querySelector("ul"), describeChanges(config, queue.state, draft.oldNames));
    notice.querySelector("[data-draft=keep]").textContent = format(config.words.keepFor, wanted);
  }

  typed(box) {
    const { type, hand } = this.wanted;
    const form = formOf(type);
    clearExcluded(box);
    // First, since a winner whom another dealer has made the sitter is no longer chosen.
    showSitters(this.config, form);
    showAsked(form);
    this.draft = { type, hand, seating: this.queue.seating, ...this.draft, fields: fieldsOf(form) };
    this.keep();
    this.showHeading(form);
  }

  acceptChanges() {
    Object.assign(this.draft, { isStale: false, oldNames: null, hand: this.wanted.hand });
    this.keep();
  }

  // It is sent, or given up.
  close() {
    this.draft = null;
    if (this.wanted) this.keep();
    this.wanted = null;
  }

  keep() {
    const { draft, wanted } = this;
    if (isKept(wanted)) this.queue.change(({ drafts }) => (drafts[draftName(wanted)] = draft || undefined), false);
  }
}
