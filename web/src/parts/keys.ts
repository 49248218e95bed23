import { useLayoutEffect, useRef } from "preact/hooks";
import { controlOf } from "./taps.ts";

/** What each key does, letters in capitals. An action that gives `false` leaves the key alone. */
export type Keys = Record<string, () => unknown>;

/** The keys that press the control that has the focus. */
const PRESSING = ["Enter", " "];

/** The keys that go on acting while they are held. */
const REPEATING = ["Backspace", "ArrowLeft", "ArrowRight"];

/** A control that has the focus only because it was clicked. No key is meant for it. */
let clicked: Element | null = null;

const inDialog = () => document.querySelector("dialog[open]") !== null;

/** Keeps Enter and Space from pressing a control once more: one that was clicked, or when held. */
export function ignoreStrayKeys() {
  addEventListener("pointerdown", (event) => {
    if (!inDialog()) clicked = controlOf(event);
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !inDialog()) clicked = null;
    const control = controlOf(event);
    const stray = control && (control === clicked || event.repeat);
    if (stray && PRESSING.includes(event.key)) event.preventDefault();
  });
}

/** Hears the keys that are meant for the board: not shortcuts, and not while a dialog is open. */
export function useKeys(keys: Keys) {
  // One listener throughout: if it were replaced while a key is being heard, it would miss it.
  const latest = useRef(keys);
  useLayoutEffect(() => void (latest.current = keys));
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent) {
      const { key, ctrlKey, metaKey, altKey, repeat } = event;
      // Windows reports AltGr as Ctrl and Alt together.
      const isAltGr = event.getModifierState("AltGraph") || (ctrlKey && altKey);
      if (metaKey || ((ctrlKey || altKey) && !isAltGr) || inDialog()) return;
      if (repeat && !REPEATING.includes(key)) return;
      const control = controlOf(event);
      const chosen = control && control !== clicked && !control.matches(".submit");
      if (chosen && PRESSING.includes(key)) return;
      const action = latest.current[key.length === 1 ? key.normalize("NFKC").toUpperCase() : key];
      if (action && action() !== false) event.preventDefault();
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}
