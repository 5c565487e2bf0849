// A page's scripts, styles and images are loaded only by a browser. A test that reads the page's text runs none of them.
import { asideFrom, type Cause, newPoint, type Point } from "../../trails/trails.js";
import type { Mention } from "../sources.js";
import type { Walking } from "../walk.js";

const FOR_BROWSER = /<(script|link|img)\b[^>]*\b(src|href)=/i;
/** What a test, or a helper of tests, writes if it drives a browser. */
const DRIVERS = [
  ...["playwright", "selenium", "puppeteer", "webdriver", "testcafe", "nightwatch", "splinter", "capybara", "dusk"],
  ...["panther", "chromedp", "htmlunit", "jsdom", ".goto(", "cy.visit(", "cy.get(", "cy.contains("],
];

export class Browsers {
  /** Its steps lead to the code of tests that drives one. */
  private drivers: Point | undefined;

  constructor(private readonly walking: Walking) {}

  /** The cause for a step to a line that names a file. If that is a page's tag, the step is only for such tests. */
  causeAt({ file, line }: Mention, cause: Cause): Cause {
    if (!FOR_BROWSER.test(this.walking.sources.line(file.path, line))) return cause;
    this.drivers ??= this.findDrivers();
    return { ...cause, needs: this.drivers };
  }

  private findDrivers(): Point {
    const { sources, walk } = this.walking;
    const point = newPoint();
    const paths = DRIVERS.flatMap((literal) => sources.testFilesHolding(literal));
    walk.postponed.push(() => {
      for (const path of new Set(paths)) {
        walk.load(path, asideFrom(point));
        walk.reachSymbolsIn(path, asideFrom(point));
      }
    });
    return point;
  }
}
