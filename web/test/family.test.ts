// The other scorings, blanks, lists of words, and boards too large to list.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  choose,
  clipboard,
  customCrack,
  enterRows,
  fill,
  giveUp,
  guess,
  keys,
  type Page,
  paste,
  pick,
  press,
  proposal,
  scene,
  sees,
  settled,
  showsRows,
} from "./support.ts";

const NUMBER_MIND = readFileSync(
  new URL("../../tests/data/number-mind.txt", import.meta.url),
  "utf8",
);

const PEGS = "length=4&alphabet=123456&secrets=any&guesses=any&leading_zero=true&moves=10";
const WORDS =
  "length=4&alphabet=ABCDEFGHIJKLMNOPQRSTUVWXYZ&secrets=any&guesses=any&leading_zero=true&moves=10" +
  "&words=BULLCALFHERD";

async function sharedLink(page: Page) {
  await press(page, "Share a link to this game");
  await sees(page, "Link copied.");
  return new URL(await clipboard(page)).hash;
}

scene("a link of version 2 keeps its scoring and blanks, and so does a reload", async (page) => {
  const link = `#play?${PEGS}&scoring=each-guessed&blanks=true&seed=42&v=2`;
  await page.goto(link);
  await sees(page, "blanks allowed, scoring each-guessed");
  await page.find("button", "Blank");
  await guess(page, "6_66");
  assert.equal(await sharedLink(page), link);
  await page.leave();
  await page.goto("./");
  await showsRows(page, "6_66=1,2");
  assert.deepEqual(await page.texts(".warning"), []);
  assert.equal(await giveUp(page), "6431");
});

scene("a picked list of words is played, and travels in the link", async (page) => {
  await page.goto("");
  await press(page, "New");
  await choose(page, /^Custom/);
  await sees(page, "Words from a file");
  await pick(page, "\ufeffherd\r\nBull\r\n\r\ncalf\r\nbull\r\nox\r\n");
  await sees(page, "No word of the list can be a secret of 3 letters");
  await fill(page, "Positions", "4");
  await sees(page, "3 words. Left out 1 line");
  await choose(page, "Random");
  await fill(page, "Seed", "1");
  await press(page, "Start");
  await sees(page, "from a list of 3");
  assert.equal(await sharedLink(page), `#play?${WORDS}&seed=1&v=2`);
  await keys(page, "cows\n");
  await sees(page, "COWS is not in the list");

  await page.goto(`#play?${WORDS}&seed=2&v=2`);
  await sees(page, "Game 2");
  assert.match(await giveUp(page), /^(BULL|CALF|HERD)$/);
});

scene("Crack offers to go on under another scoring", async (page) => {
  await page.goto("#crack");
  await enterRows(page, "333=1,2");
  await press(page, "Go on that way");
  await sees(page, "216 codes fit");
});

scene("Crack takes bulls alone, and solves Number Mind", async (page) => {
  await customCrack(page, "16");
  await choose(page, /^Bulls only/);
  await press(page, "Start");
  await sees(page, "Pick 16 digits");
  const first = await proposal(page, 1);
  await press(page, "2 bulls");
  await showsRows(page, `${first}=2,0`);
  await sees(page, /At least [\d,]+ codes fit/);
  await press(page, "Paste clues");
  await paste(page, NUMBER_MIND);
  await press(page, "Use these rows");
  await sees(page, "The code is 4640261571849533");
});

scene("a long reply is given as two counts", async (page) => {
  await customCrack(page, "12");
  await press(page, "Start");
  await sees(page, "Pick 12 digits");
  const first = await proposal(page, 1);
  await press(page, "1 bull");
  await press(page, "10 cows");
  await showsRows(page, `${first}=1,10`);
});

scene("a board too large to list has hints", async (page) => {
  await page.goto(`#play?${PEGS.replace("4", "12")}&seed=1&v=2`);
  await guess(page, "111111222222");
  await press(page, "Hint");
  await press(page, "Show the guess");
  await settled(page, "Hint");
  await sees(page, "chosen by an estimate");
});

const PAIRS = readFileSync(new URL("../../tests/data/pairs.tsv", import.meta.url), "utf8");

scene("each rule of pairs.tsv opens from each kind of link, or says why not", async (page) => {
  // Colours are a setting of the page, and no part of a link.
  const rows = PAIRS.split("\n").filter((row) => row.includes("=") && !row.startsWith("colours"));
  for (const [, options = "", , code = "", , , refused = ""] of rows.map((it) => it.split("\t"))) {
    const rules = `${options.replaceAll(",", "")}&leading_zero=true&moves=10`;
    for (const [mode, link] of Object.entries({
      play: `#play?${rules}&seed=1`,
      daily: `#play?${rules}&daily=2024-05-17`,
      evil: `#play?${rules}&evil=1`,
      puzzle: `#puzzle?${rules}&seed=1`,
    })) {
      await page.leave();
      await page.goto(`${link}&v=2`);
      if (refused.split(/[ :]/).includes(mode)) await sees(page, /could not be opened.*too large/);
      else if (mode === "puzzle") await sees(page, "Exactly one code fits");
      else {
        await guess(page, code);
        assert.deepEqual(await page.texts(".warning"), []);
      }
    }
  }
});
