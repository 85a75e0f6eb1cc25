// Remakes the README's pictures: node tests/browser/pictures.js
import path from "node:path";
import { APP } from "./app.js";
import { ownRoute, slide } from "./student.js";
import { ROOT, gradeClass, handout, launch, visit } from "./support.js";

// It is so tall that the bar at the foot of the window covers nothing in a picture.
const SCREEN = { viewport: { width: 1000, height: 2000 }, colorScheme: "light" };

/** Saves a screenshot from the top of `first` to the bottom of `last`. */
async function capture(page, name, first, last) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  const [top, bottom] = [await first.boundingBox(), await last.boundingBox()];
  const clip = {
    x: 0,
    y: top.y - 24,
    width: SCREEN.viewport.width,
    height: bottom.y + bottom.height - top.y + 39,
  };
  await page.screenshot({ path: path.join(ROOT, "docs/pictures", name), fullPage: true, clip });
}

const browser = await launch();
await visit(browser, handout(), SCREEN, async (page) => {
  await slide(ownRoute(page), "1 2 3 1 5 4 1 3 3");
  await capture(page, "workshop.png", page.locator("#part-2"), ownRoute(page));
});
await visit(browser, gradeClass().report, SCREEN, (page) =>
  capture(page, "report.png", page.locator(".eyebrow"), page.locator("#scores")),
);
await visit(browser, APP, SCREEN, async (page) => {
  await page.getByText("has 17 moves").waitFor();
  await capture(page, "page.png", page.locator(".eyebrow"), page.locator("#homework .puzzle").first());
});
await browser.close();
