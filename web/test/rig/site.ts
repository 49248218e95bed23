// Serves the built page to one test. Each site has an origin of its own, and so its own storage.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { WEB } from "../../scripts/cargo.ts";
import { DIST, serve } from "../../scripts/serve.ts";

const PROBE = buildSync({
  entryPoints: [join(WEB, "test/rig/probe.ts")],
  bundle: true,
  write: false,
}).outputFiles[0]?.text;

const BLANK = '<!doctype html><meta name="viewport" content="width=device-width" />';

export interface SiteOptions {
  /** By default a sub-path, where an absolute address would fail. */
  path?: string;
  folder?: string;
  /** Script to run before the page's own. */
  prelude?: string;
  /** What the host does for a folder, where it does not simply give its index.html. */
  index?: "missing" | "redirected";
}

export type Site = Awaited<ReturnType<typeof openSite>>;

export async function openSite(options: SiteOptions) {
  const { path = "/games/cow-bell/", folder = DIST, prelude = "", index } = options;
  const main = readdirSync(folder).find((file) => /^main.*\.js$/.test(file)) ?? "";
  const state = { online: true, faults: [] as string[] };
  const server = await serve({
    path,
    folder,
    intercept(request, response, next) {
      const reply = (type: string, body: string) =>
        response.writeHead(200, { "Content-Type": `text/${type}; charset=utf-8` }).end(body);
      // So that offline, nothing but the page's own cache has the files.
      response.setHeader("Cache-Control", "no-store");
      response.on("finish", () => {
        if (response.statusCode === 404) state.faults.push(`Not found: ${request.url ?? ""}`);
      });
      if (request.url === "/fault") {
        void text(request).then((fault) => state.faults.push(fault) && response.end(), String);
      } else if (!state.online) request.socket.destroy();
      else if (request.url === "/blank" || request.url === "/favicon.ico") reply("html", BLANK);
      else if (index === "missing" && request.url === path) response.writeHead(403).end();
      else if (index === "redirected" && request.url === `${path}index.html`) {
        response.writeHead(308, { Location: path }).end();
      } else if (request.url === path + main) {
        reply("javascript", [PROBE, prelude, readFileSync(join(folder, main))].join(";\n"));
      } else next();
    },
  });
  return Object.assign(state, server);
}
