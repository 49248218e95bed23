// Runs in the page under test, before the page's own script.

import { controlOf, DOUBLE_TAP } from "../../src/parts/taps.ts";

declare global {
  var probe: typeof tools;
}

const report = (fault: unknown) => navigator.sendBeacon("/fault", String(fault));
addEventListener("error", (event) => report(event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));
// The page's policy forbids every other host, so this also reports a request to one.
addEventListener("securitypolicyviolation", (event) => report(`Blocked ${event.blockedURI}`));
console.error = report;

// In a cookie, since that outlasts a reload, reaches every tab, and is no part of the storage.
const now = () => Number(new RegExp(`now${location.port}=(\\d+)`).exec(document.cookie)?.[1]);
const realNow = Date.now;
Date.now = () => now() || realNow();
globalThis.Date = new Proxy(Date, {
  construct: (Real, args: [number] | []) =>
    new Real(...(args.length ? args : ([Date.now()] as [number]))),
});

// Browsers let no script read the clipboard, so this keeps what they agreed to write.
const write = navigator.clipboard.writeText.bind(navigator.clipboard);
const writeItems = navigator.clipboard.write.bind(navigator.clipboard);
// As in Safari, a write must begin during the event.
const refusal = () => Promise.reject(new DOMException("Too late", "NotAllowedError"));
const inGesture = () => ["click", "submit", "keydown"].includes(currentEvent()?.type ?? "");
// eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells this
const currentEvent = () => window.event;
navigator.clipboard.writeText = async (text) => {
  await (inGesture() ? write(text) : refusal());
  tools.copied = text;
};
navigator.clipboard.write = async (items) => {
  await (inGesture() ? writeItems(items) : refusal());
  tools.copied = (await (await items[0]?.getType("text/plain"))?.text()) ?? "";
};

// The page may move between the aim and the tap. One that would land elsewhere is made again.
let aimed: Element | undefined;
for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
  const guard = (event: Event) => {
    if (tools.tap === "landed") return;
    if (!aimed?.contains(event.target as Node)) tools.tap = "missed";
    if (tools.tap === "missed") {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (type === "pointerup") tools.tap = "landed";
  };
  addEventListener(type, guard, true);
}

let lastTap: { control: Element | null; end: PointerEvent } | undefined;
addEventListener("pointerup", (end) => (lastTap = { control: controlOf(end), end }), true);
addEventListener(
  "pointerdown",
  ({ timeStamp }) => (tools.gap = timeStamp - (lastTap?.end.timeStamp ?? -Infinity)),
  true,
);

// Without a graphics card, the blur of the cards' shadows is most of the work of a frame.
document.documentElement.style.setProperty("--shadow", "none");

const tidy = (text: string) => text.replace(/\s+/g, " ").trim();

function text(node: Node, without: string): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches(without)) return "";
  return [...node.childNodes].map((child) => text(child, without)).join("");
}

/** A control's name is what a screen reader says. Anything else is known by what it shows. */
const nameOf = (element: Element) =>
  element.getAttribute("aria-label") ??
  tidy(element.matches("button") ? text(element, "[aria-hidden]") : element.textContent);

/** Whether a tap at this point would reach the element. */
const reaches = (element: Element, x: number, y: number) =>
  element.contains(document.elementFromPoint(x, y));

function middle(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

function all(selector: string, [source, flags]: string[]) {
  const name = new RegExp(source ?? "", flags);
  return [...document.querySelectorAll(selector)].filter(
    (element) => element.checkVisibility() && name.test(nameOf(element)),
  );
}

const tools = {
  copied: "",
  /** What has become of the last tap that was guarded. */
  tap: "landed" as "due" | "landed" | "missed",
  /** The milliseconds between the last two taps. */
  gap: Infinity,

  /** The text of each element that is drawn, and has such a name. */
  texts: (selector: string, name: string[]) => all(selector, name).map((one) => one.textContent),

  shown: () => tidy(text(document.body, ".spoken, noscript, details:not([open]) > :not(summary)")),

  /** Where to tap an element, once it is ready and the tap would not make a double tap. */
  aim(selector: string, name: string[]) {
    const ready = (one: Element) => !one.matches(":disabled, [aria-disabled=true]");
    const element = all(selector, name).find(ready);
    if (!element) return null;
    const { x, y } = middle(element);
    if (!reaches(element, x, y)) {
      element.scrollIntoView({ block: "center" });
      // Tall controls cover the middle of a small screen, and leave its top.
      if (!reaches(element, x, middle(element).y)) element.scrollIntoView({ block: "start" });
      return null;
    }
    const double =
      lastTap &&
      performance.now() - lastTap.end.timeStamp < DOUBLE_TAP.milliseconds &&
      (element === lastTap.control ||
        Math.hypot(x - lastTap.end.x, y - lastTap.end.y) < DOUBLE_TAP.pixels);
    aimed = element;
    return double ? null : { x, y };
  },

  /** The elements that are partly off the screen, scrolled away or covered. */
  hidden: (selector: string) =>
    all(selector, [])
      .filter((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].some((y) => !reaches(element, middle(element).x, y));
      })
      .map(nameOf),
};

globalThis.probe = tools;
