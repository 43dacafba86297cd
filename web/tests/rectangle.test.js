import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRepository } from "./browser.js";
import { copiedLink, field, link, press, shows, showsFigure, useBrowser } from "./helpers.js";

const visit = useBrowser();

const open = (page, file) => page.locator("input[type=file]").setInputFiles(file);
const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("a photo's box follows the options, and its crop is downloaded", () =>
  visit("#rectangle", async (page) => {
    await page.locator(".box").waitFor();
    assert.equal((await downloaded(page, "Cropped image")).bytes.toString("latin1", 6, 10), "JFIF");
    assert.equal((await downloaded(page, "As PNG")).bytes.toString("latin1", 1, 4), "PNG");
    await open(page, inRepository("samples/pano.png"));
    await showsFigure(page, "Size", "858 × 247");
    await page.getByAltText("The input").evaluate((image) => image.decode());
    const { name, bytes } = await downloaded(page, "Cropped image");
    assert.deepEqual(
      [name, bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
      ["pano-crop.png", 858, 247],
    );
    await field(page, "Square").click();
    await page
      .locator('dt:text-is("Size") + dd')
      .getByText(/^(\d+) × \1$/)
      .waitFor();
  }));

test("a dropped file is read, and a bad one gets the library's message", () =>
  visit("#rectangle", async (page) => {
    await page.locator(".box").waitFor();
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["0 1 1\n1 1 1\n"], "grid.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await showsFigure(page, "Size", "2 × 2");
    await field(page, "Rule").selectOption("threshold");
    await field(page, "Level").fill("high");
    await page.locator("[aria-invalid=true]").waitFor();
    await field(page, "Rule").selectOption("auto");
    await open(page, textFile("moving.gif", "GIF89a"));
    await shows(page, "This is a GIF, which is not read");
    assert.equal(await page.locator(".box").count(), 0);
  }));

test("painted cells move the box, and a link restores them", async () => {
  const hash = await visit(
    link("rectangle", { source: "paint", cells: "..../..../...." }),
    async (page) => {
      await showsFigure(page, "Size", "4 × 3");
      await page.getByRole("grid").press("Space");
      await showsFigure(page, "Size", "3 × 3");
      return copiedLink(page);
    },
  );
  await visit(hash, (page) => showsFigure(page, "Top left", "1, 0"));
});

test("a polygon gets a turned box", () => {
  const polygon = "POLYGON ((0 0, 4 3, 2.5 5, -1.5 2, 0 0))";
  return visit(link("rectangle", { source: "polygon", polygon, turn: "any" }), async (page) => {
    await showsFigure(page, "Size", "5 × 2.5");
    await showsFigure(page, "Angle", "36.9°");
  });
});

test("GeoJSON keeps its properties, and its names stay text", () =>
  visit("#rectangle", async (page) => {
    const properties = { name: '</title><img src="x"><b>lot</b>' };
    const ring = [
      [0, 0],
      [400, 0],
      [400, 300],
      [0, 300],
      [0, 0],
    ];
    const features = [
      { type: "Polygon", coordinates: [ring] },
      { type: "Point", coordinates: [0, 0] },
    ].map((geometry) => ({ type: "Feature", properties, geometry }));
    await open(
      page,
      textFile("lots.json", JSON.stringify({ type: "FeatureCollection", features })),
    );
    await showsFigure(page, "Size", "400 × 300");
    await shows(page.getByRole("status"), /<b>lot<\/b>.*no area/);
    assert.equal(await page.locator("main b, main img").count(), 0);
    const [box, bad] = JSON.parse((await downloaded(page, "GeoJSON")).bytes).features;
    assert.deepEqual(
      [box.properties.name, box.geometry.coordinates, bad.geometry],
      [properties.name, [ring], null],
    );
  }));

test("a GeoTIFF's boxes are in map units, and name its system", () =>
  visit("#rectangle", async (page) => {
    await page.locator(".box").waitFor();
    await open(page, inRepository("samples/heights.tif"));
    await showsFigure(page, "Size", "127 × 63");
    assert.match(String((await downloaded(page, "GeoJSON")).bytes), /EPSG::\d+.*500510/s);
  }));

test("a crop that is no TIFF is downloaded with its world file", () =>
  visit("#rectangle", async (page) => {
    const picture = textFile("map.png", readFileSync(inRepository("samples/pano.png")));
    await open(page, [picture, textFile("map.pgw", "1\n0\n0\n-1\n0\n0\n")]);
    await showsFigure(page, "Size", "858 × 247");
    const isWorldFile = (download) => download.suggestedFilename() === "map-crop.pgw";
    await Promise.all([page.waitForEvent("download", isWorldFile), press(page, "Cropped image")]);
  }));

test("a link may have a decimal ratio, and an angle of 0 is upright", () => {
  const cells = "...../...../.....";
  const state = { source: "paint", cells, shape: "ratio", ratio: "2.5:1", turn: "set", angle: "0" };
  return visit(link("rectangle", state), async (page) => {
    await showsFigure(page, "Size", "5 × 2");
    await showsFigure(page, "Top left", "0, 0");
  });
});

test("a new input starts with no options, and undo brings the last one back", () =>
  visit("#rectangle?turn=any&rule=blocked&value=7", async (page) => {
    await open(page, inRepository("samples/pano.png"));
    await showsFigure(page, "Size", "858 × 247");
    await press(page, "Undo");
    assert.equal(await field(page, "Values").inputValue(), "7");
    await press(page, "Redo");
    await page.reload();
    await shows(page, "Open pano.png again");
  }));

test("side files are read with their raster, and any other file is named", () =>
  visit("#rectangle", async (page) => {
    const raster = textFile("dem.tif", readFileSync(inRepository("samples/heights.tif")));
    const place = "<PAMDataset><GeoTransform>7e6, 1, 0, 9e6, 0, -1</GeoTransform></PAMDataset>";
    await open(page, [textFile("dem.tif.aux.xml", place), raster]);
    await shows(page, /runs from x 7000\d{3}, y 8999\d{3}/);
    await open(page, [raster, textFile("other.tfw", "")]);
    await shows(page, "other.tfw is no side file of dem.tif");
  }));

test("the polygon field takes vertices, and no mask", () =>
  visit("#rectangle?source=polygon", async (page) => {
    await field(page, "GeoJSON, WKT or vertices").fill("[[0,0],[10,0],[10,4],[0,4]]");
    await showsFigure(page, "Size", "10 × 4");
    await field(page, "GeoJSON, WKT or vertices").fill("1 1\n1 1");
    await shows(page, "expected GeoJSON");
  }));

test("a board is not cut on the way to a size of two digits", () =>
  visit(link("rectangle", { source: "paint", cells: "...#/...#" }), async (page) => {
    await field(page, "Columns").selectText();
    await field(page, "Columns").pressSequentially("12");
    await showsFigure(page, "Size", "8 × 2");
  }));
