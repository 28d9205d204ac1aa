// Following one press of the pointer, which ends as a click, a drop, or nothing.

/** @import { Drag } from "../model/extensions.js" */

// A hand shakes by less than this during a click.
const CLICK_PIXELS = 4;

/**
 * @param {PointerEvent} press
 * @param {() => Drag | null} begin Called once the pointer has really moved.
 * @param {() => void} click
 */
export function followPress(press, begin, click) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  /** @type {Drag | null} */
  let drag = null;
  const end = () => {
    listening.abort();
    document.body.classList.remove("pressed");
    drag?.end?.();
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== press.pointerId) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!drag && distance >= CLICK_PIXELS) {
      drag = begin();
      // With the pointer captured, the browser need not search 2,000 boxes for what is under it.
      document.body.setPointerCapture(event.pointerId);
      document.body.classList.add("pressed");
    }
    drag?.move(event);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (drag) drag.drop?.(event);
    else click();
    end();
  };
  /** @param {KeyboardEvent} event */
  const giveUpOnEscape = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    end();
  };
  window.addEventListener("pointermove", move, options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", giveUpOnEscape, options);
}
