import assert from "node:assert/strict";
import {
  becomes,
  enterRows,
  guess,
  keys,
  type Page,
  press,
  proposal,
  replyKey,
  scene,
  SEED_42,
  sees,
  settled,
  showsRows,
} from "./support.ts";

async function click(page: Page, ...names: string[]) {
  for (const name of names) await press(page, name);
}

scene("Enter plays the guess, whatever was clicked before", async (page) => {
  await page.goto(SEED_42);
  await guess(page, "012", "345");
  await click(page, "Undo", "6", "7", "8");
  await page.keys("Enter");
  await showsRows(page, "012=0,0", "678=0,2");

  await keys(page, "345");
  await click(page, "Hint");
  await settled(page, "Hint");
  await page.keys("Enter");
  await showsRows(page, "012=0,0", "678=0,2", "345=0,0");

  await click(page, "6", "7", "9", "New", "Close");
  await page.keys("Enter");
  await showsRows(page, "012=0,0", "678=0,2", "345=0,0", "679=0,3");
});

scene("Space presses no clicked button, and submits no half of a code", async (page) => {
  await page.goto(SEED_42);
  await guess(page, "012", "345");
  await click(page, "Undo");
  await keys(page, " 6 7 9");
  assert.equal(await page.find(".draft"), "679");
  await keys(page, "\n");
  await showsRows(page, "012=0,0", "679=0,3");
});

scene("in Crack, Enter does not give a clicked reply again", async (page) => {
  await page.goto("#crack");
  const first = await proposal(page, 1);
  await press(page, replyKey("0,1"));
  const second = await proposal(page, 2);
  await keys(page, "\n 10");
  await showsRows(page, `${first}=0,1`, `${second}=1,0`);
});

scene("half of a reply can be taken back, and does not outlive its row", async (page) => {
  await page.goto("#crack");
  const code = await proposal(page, 1);
  for (const key of ["Backspace", "Escape"]) {
    await page.keys("2", key, "0", "1");
    await showsRows(page, `${code}=0,1`);
    await keys(page, "2-");
    await proposal(page, 1);
  }
  await keys(page, "10");
  await showsRows(page, `${code}=1,0`);
});

scene("while a row's guess is changed, a tap on a slot moves the cursor", async (page) => {
  await page.goto("#crack");
  await enterRows(page, "012=0,0", "345=0,1");
  await click(page, "Edit row 1", "Change guess", "6", "7", "8");
  await page.tap(".draft .symbol", "7");
  await keys(page, "9\n");
  await showsRows(page, "698=0,0", "345=0,1");
});

scene("the key for Undo takes back a change under way, and leaves the rows", async (page) => {
  await page.goto("#crack");
  await enterRows(page, "012=0,0");
  await keys(page, "+");
  await page.find(".keypad");
  await keys(page, "-");
  await becomes(() => page.texts(".keypad"), []);
  await sees(page, "210 codes fit");
  await showsRows(page, "012=0,0");
});

scene(
  "digits may be typed with AltGr, or be full-width, but a shortcut types none",
  async (page) => {
    await page.goto(SEED_42);
    await page.find(".keypad");
    await page.evaluate(() => {
      for (const press of [
        { key: "1", ctrlKey: true },
        { key: "2", altKey: true },
        { key: "6", ctrlKey: true, altKey: true },
        { key: "7", altKey: true, held: "AltGraph" },
        { key: "９" },
        { key: "Enter" },
      ]) {
        const event = new KeyboardEvent("keydown", { ...press, bubbles: true });
        // WebKit lets no script make an event with AltGr held.
        event.getModifierState = (name) => name === press.held;
        document.body.dispatchEvent(event);
      }
    });
    await showsRows(page, "679=0,3");
  },
);
