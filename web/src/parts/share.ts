import { toast, warn } from "../state/messages.ts";

/**
 * Gives whether the browser let the text onto the clipboard. Safari does so only during the click,
 * so a text that takes time is given as a promise.
 */
export async function copy(text: string | Promise<string>) {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else if ("ClipboardItem" in window) await navigator.clipboard.write([plainItem(text)]);
    else await navigator.clipboard.writeText(await text);
    return true;
  } catch {
    return false;
  }
}

function plainItem(text: Promise<string>) {
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  // The caller reports a text that could not be made.
  blob.catch(() => null);
  return new ClipboardItem({ "text/plain": blob });
}

/** Passes text on: by the system's share sheet on a phone, and by the clipboard elsewhere. */
export async function share(text: string, what: string) {
  if (matchMedia("(pointer: coarse)").matches && "share" in navigator) {
    try {
      await navigator.share({ text });
      return;
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  if (await copy(text)) {
    toast(`${what} copied.`);
  } else {
    warn(`The browser would not copy it, so here it is:\n${text}`);
    scrollTo(0, 0);
  }
}
