import assert from "node:assert/strict";
import { test } from "node:test";
import { copiedLink, field, link, press, shows, showsFigure, useBrowser } from "./helpers.js";

const visit = useBrowser();

test("the example's chain is played a step at a time", () =>
  visit("#cascade", async (page) => {
    await showsFigure(page, "Points", "13,980");
    await press(page, "Next step");
    await shows(page.locator(".caption"), "40 points");
    assert.equal(await field(page, "G popping").count(), 4);
  }));

test("a drag paints, and a link restores the field", async () => {
  const hash = await visit(link("cascade", { field: "......" }), async (page) => {
    const cells = page.getByRole("gridcell");
    await cells.nth(72).hover();
    await page.mouse.down();
    for (const at of [73, 74, 75]) await cells.nth(at).hover();
    await page.mouse.up();
    await shows(page, "All clear");
    return copiedLink(page);
  });
  await visit(hash, (page) => showsFigure(page, "Points", "40"));
});

test("a pasted puzzle is solved and played", () =>
  visit("#cascade", async (page) => {
    await field(page, "Rows or link").fill("https://ips.karou.jp/simu/pn.html?i02boP9o_4121__w03");
    await press(page, "Solve");
    await shows(page, "Exactly one solution");
    assert.equal(await field(page, "Moves").inputValue(), "3S2N");
    await shows(page.locator(".caption"), "1440 points, solved");
  }));

test("a long search can be cancelled", () => {
  const puzzle = { field: "......", pairs: "RG,BY,".repeat(12), goal: "chain=12" };
  return visit(link("cascade", puzzle), async (page) => {
    await press(page, "Solve");
    await shows(page, "Searching");
    await press(page, "Cancel");
    await page.getByRole("button", { name: "Solve" }).waitFor();
  });
});

test("bad input is named beside its field, and kept", () =>
  visit("#cascade", async (page) => {
    await field(page, "Rows or link").fill("RRRX..");
    await shows(page, 'column 4: expected one of .RGBYPO; found "X"');
    assert.equal(await field(page, "Rows or link").getAttribute("aria-invalid"), "true");
    assert.equal(await field(page, "Rows or link").inputValue(), "RRRX..");
  }));

test("any board follows its group size", () =>
  visit(link("cascade", { game: "any", board: "a..\nbbA\nbaa" }), async (page) => {
    await shows(page, "At rest");
    await press(page, "Group size: less");
    await showsFigure(page, "Cells cleared", "6");
  }));

test("painting over a replay can be undone", () => {
  const replay = "https://www.puyop.com/s/_686g080g1o";
  return visit("#cascade?game=puyo", async (page) => {
    await showsFigure(page, "Points", "13,980");
    await field(page, "Rows or link").fill(replay);
    await showsFigure(page, "Points", "80");
    await page.getByRole("gridcell").nth(72).click();
    await press(page, "Undo");
    assert.equal(await field(page, "Rows or link").inputValue(), replay);
  });
});
