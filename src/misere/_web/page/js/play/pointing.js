// One way to point, by mouse, touch or keyboard, for every kind of table.
//
// A target's gesture has a `group`, and a function `aim(from)`. That gives the `move`, and the
// `elements` that it would touch. A gesture that `spans` has two ends in one group, and `from` is
// the first end's gesture; it is made by a drag, or by choosing one end and then the other. A
// gesture with `choose()` instead builds up a move, and offers it when it likes.

import { centre, nearest, stepFrom } from "./arrows.js";

export class Pointing {
  /** The one target that Tab leads to. */
  current = null;
  #gestures = new Map();
  #anchor = null;
  #offered = null;
  #drag = null;
  #isAfterDrag = false;
  #aimed = [];
  #place = null;
  #onMove;
  #onOffer;
  #root;

  constructor(root, onMove, onOffer) {
    [this.#root, this.#onMove, this.#onOffer] = [root, onMove, onOffer];
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#hover(event));
    root.addEventListener("pointerup", () => this.#release());
    for (const leaving of ["pointerleave", "pointercancel", "focusout"]) {
      root.addEventListener(leaving, ({ type }) => {
        if (type !== "focusout") this.#drag = null;
        this.#preview(null);
      });
    }
  }

  add(element, gesture) {
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", -1);
    element.classList.add("target");
    element.classList.toggle("spans", Boolean(gesture.spans));
    this.#gestures.set(element, gesture);
    return element;
  }

  /** `draw` adds the new targets. The one nearest to the old current one takes its place. */
  redraw(draw) {
    if (this.current?.isConnected) this.#place = centre(this.current, this.#root);
    this.cancel();
    this.#gestures.clear();
    draw();
    const targets = [...this.#gestures.keys()];
    this.#makeCurrent(this.#place ? nearest(targets, this.#place, this.#root) : targets[0]);
  }

  /** Hold out a move that is not made until it is confirmed. Its `onEnd` hears when it is dropped. */
  offer(aim) {
    if (this.#offered?.onEnd !== aim?.onEnd) this.#offered?.onEnd?.();
    this.#offered = aim;
    this.#preview(null);
    this.#onOffer(aim);
  }

  confirm(aim = this.#offered) {
    this.cancel();
    if (aim?.move) this.#onMove(aim.move);
  }

  cancel() {
    this.#anchor?.removeAttribute("aria-pressed");
    this.#anchor = this.#drag = null;
    this.offer(null);
  }

  #makeCurrent(target) {
    this.current?.setAttribute("tabindex", -1);
    this.current = target ?? null;
    this.current?.setAttribute("tabindex", 0);
  }

  #targetAt(element) {
    const target = element?.closest(".target");
    return this.#gestures.has(target) ? target : null;
  }

  #joins(first, second) {
    const [one, other] = [first, second].map((target) => this.#gestures.get(target));
    return Boolean(one?.spans && other?.spans) && one.group === other.group;
  }

  #aim(target, first = this.#anchor) {
    const from = this.#joins(first, target) ? first : target;
    return this.#gestures.get(target).aim(this.#gestures.get(from));
  }

  #preview(aim) {
    for (const element of this.#aimed) element.classList.remove("aimed", "chosen");
    const chosen = this.#offered?.elements ?? [];
    for (const element of chosen) element.classList.add("chosen");
    for (const element of aim?.elements ?? [])
      element.classList.add(this.#drag ? "chosen" : "aimed");
    this.#aimed = [...chosen, ...(aim?.elements ?? [])];
  }

  #choose(target) {
    const gesture = this.#gestures.get(target);
    this.#makeCurrent(target);
    if (gesture.choose) return gesture.choose();
    if (!gesture.spans || this.#joins(this.#anchor, target)) return this.confirm(this.#aim(target));
    this.cancel();
    this.#anchor = target;
    target.setAttribute("aria-pressed", true);
    return this.offer(this.#aim(target));
  }

  #click(event) {
    const target = this.#targetAt(event.target);
    if (this.#isAfterDrag && event.detail) return;
    if (target) this.#choose(target);
    else this.cancel();
  }

  #press(event) {
    const target = this.#targetAt(event.target);
    this.#isAfterDrag = false;
    if (event.button === 0 && this.#gestures.get(target)?.spans)
      this.#drag = { first: target, last: target };
  }

  #hover(event) {
    // A finger's events all go to where it came down, so look at what is under it now.
    const target = this.#targetAt(document.elementFromPoint(event.clientX, event.clientY));
    const drag = this.#drag;
    if (drag && this.#joins(drag.first, target)) drag.last = target;
    if (drag && drag.last !== drag.first) this.#preview(this.#aim(drag.last, drag.first));
    else if (event.pointerType !== "touch") this.#look(target);
  }

  /** While one end is chosen, only what could be the other end shows what it would do. */
  #look(target) {
    const matters = target && (!this.#anchor || this.#joins(this.#anchor, target));
    this.#preview(matters ? this.#aim(target) : null);
  }

  #release() {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag || drag.first === drag.last) return;
    this.#isAfterDrag = true;
    this.#makeCurrent(drag.last);
    this.confirm(this.#aim(drag.last, drag.first));
  }

  #key(event) {
    const target = this.#targetAt(event.target);
    if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = stepFrom(target, event.key, this.#gestures);
    if (next) {
      this.#makeCurrent(next);
      next.focus();
      this.#look(next);
    } else if (event.key === "Escape") this.cancel();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.#choose(target);
    event.preventDefault();
  }
}
