import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inRepository } from "./browser.js";
import { press, useBrowser } from "./helpers.js";

const visit = useBrowser();
const built = (path) => readFileSync(inRepository(`web/dist/${path}`));

test("every view fits a narrow phone", () =>
  visit(
    "",
    async (page) => {
      for (const name of ["Judge", "Rectangle", "Queens", "Cascade & Puyo"]) {
        await page.getByRole("link", { name }).click();
        await page.locator(`a[aria-current]:text-is("${name}")`).waitFor();
        await page.locator("[role=grid], .box").first().waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
      }
    },
    { viewport: { width: 320, height: 640 } },
  ));

test("the chosen theme lasts", () =>
  visit("#queens", async (page) => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await press(page, "Switch between light and dark");
    await page.reload();
    assert.notEqual(await background(), light);
  }));

test("the engine is at most 1.5 MB gzipped", () => {
  const name = readdirSync(inRepository("web/dist/assets")).find((it) => it.endsWith(".wasm"));
  assert(gzipSync(built(`assets/${name}`)).length <= 1_500_000);
});

test("licences ship with the page", () => {
  for (const part of ["Mozilla Public", "PYTHON SOFTWARE", "zune-jpeg", "@codemirror/view"]) {
    assert(built("licences.txt").includes(part), part);
  }
});
