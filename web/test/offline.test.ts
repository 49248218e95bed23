import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { DIST } from "../scripts/serve.ts";
import { becomes, guess, type Page, press, scene, SEED_42, sees, settled } from "./support.ts";

async function install(page: Page) {
  await page.goto("index.html");
  await becomes(() => page.evaluate(() => navigator.serviceWorker.controller?.state), "activated");
}

for (const [host, options] of Object.entries({
  "the root": { path: "/" },
  "a host with no directory index": { index: "missing" },
  "a host that redirects to the folder": { path: "/deep/er/", index: "redirected" },
} as const)) {
  scene(
    `after one visit to ${host}, everything works with the server gone`,
    async (page) => {
      await install(page);
      page.site.online = false;
      await page.goto(`index.html?from=friend${SEED_42}`);
      await sees(page, "Game 42");
      await guess(page, "679", "967");
      await settled(page, "Review");
      await page.goto("#crack");
      await sees(page, "720 codes fit");
      await page.goto("#puzzle");
      await sees(page, "Exactly one code fits");
      await press(page, "How to play");
      // This leaves the page, and the probe that `tap` would ask.
      await page.tapAt([await page.aim("a", "Licences")]);
      await becomes(
        () => page.evaluate(() => document.body.textContent.includes("SIL Open Font")),
        true,
      );
    },
    options,
  );
}

const folder = mkdtempSync(join(tmpdir(), "cowbell-"));
cpSync(DIST, folder, { recursive: true });
after(() => rmSync(folder, { recursive: true }));

const change = (file: string, old: RegExp, text: string) =>
  writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(old, text));

scene(
  "a new release takes the place of the old one",
  async (page) => {
    await install(page);
    const kept = () => page.evaluate(() => caches.keys());
    const [cache = ""] = await kept();
    change("index.html", /<title>/, "<title>New ");
    change("offline.js", new RegExp(cache.slice(-12)), "next");
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    await becomes(kept, [`cowbell ${page.site.url} next`]);
    await page.reload();
    assert.match(await page.evaluate(() => document.title), /^New /);
  },
  { folder },
);
