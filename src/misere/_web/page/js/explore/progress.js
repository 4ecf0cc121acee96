// The line that says how a question is going, with one button to cancel it or to go on.

import { Latest, attempt } from "../api.js";
import { button, h, sentence } from "../dom.js";

export class Progress {
  #visit;
  #onIdle;
  #job = new Latest();
  #press = null;
  #doing = h("span", { class: "doing" });
  #ending = h("span", { role: "status" });
  #button = button("", () => this.#press());
  #subject;

  /** `onIdle` should take the focus, when the button that had it goes away. */
  constructor(visit, subject, onIdle) {
    this.#visit = visit;
    this.#subject = subject;
    this.#onIdle = onIdle;
    this.element = h("div", {}, h("p", {}, this.#doing, this.#ending), this.#button);
    this.#show("idle", "");
  }

  /**
   * Resolve to the answer, or to null if there is none: then the line says why. `again` is offered
   * after a failure, and `onCancel` is told if the visitor cancels. A new question replaces the last.
   */
  async ask(route, question, { again, onCancel }) {
    const signal = this.#job.renew();
    this.#show("working", "", "Cancel", () => {
      this.#job.renew();
      onCancel?.();
      this.#show("stopped", "Cancelled.", "Go on", again);
    });
    const onProgress = (doing) => {
      if (!signal.aborted) this.#doing.textContent = sentence(doing).replace(/\.$/, "…");
    };
    return attempt(
      () => this.#visit.ask(route, question, { signal, onProgress }),
      (error) => this.#show("failed", sentence(error.message), "Try again", again),
    );
  }

  /** Say how an answer ended. `goOn` is offered if more time could help. */
  finish(answer, goOn) {
    this.#job.renew();
    if (!answer.undecided) return this.#show("idle", "Done.");
    const why = `Undecided: ${answer.reason}.`;
    if (answer.limit === "time") this.#show("stopped", why, "Go on", goOn);
    else this.#show("stopped", `${why} More time would not help.`);
  }

  #show(state, words, label, press) {
    if (!label && document.activeElement === this.#button) this.#onIdle();
    this.element.className = `progress ${state}`;
    this.#doing.textContent = "";
    this.#ending.replaceChildren();
    if (words) this.#ending.append(h("span", { class: "visually-hidden" }, `${this.#subject}: `), words);
    this.#button.hidden = !label;
    this.#button.textContent = label ?? "";
    this.#button.ariaLabel = label && `${label}: ${this.#subject}`;
    this.#press = press;
  }
}
