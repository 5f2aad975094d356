import { AxeBuilder } from "@axe-core/playwright";
import { afterAll, afterEach, expect } from "vitest";
import { startBrowser } from "../support/browser.ts";

/** Text that a page must never turn into an element. */
export const markup = '<b id="planted">bold</b>';

/** One page for a file's tests, each of which fails if it leaves an error in the browser's console. */
export async function useBrowser(stack: { url: string; token: string }) {
  const browser = await startBrowser();
  const { page, errors } = browser;
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => browser[Symbol.asyncDispose]());
  const see = (text) => page.getByText(text).first().waitFor();
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);

  async function seriousViolations(colorScheme, options) {
    await page.emulateMedia({ colorScheme });
    // Preloading makes axe fetch the style sheets, which the page's policy forbids.
    const { violations } = await new AxeBuilder({ page })
      .options({ preload: false, resultTypes: ["violations"], ...options })
      .setLegacyMode()
      .analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return serious.map(({ id, nodes }) => `${colorScheme}, ${id}: ${nodes[0].html}`);
  }

  return {
    page,
    errors,
    see,
    follow: (name) => page.getByRole("link", { name }).last().click(),
    press: (name) => page.getByRole("button", { name }).click(),
    open: (path) => page.goto(`${stack.url}/#${path}`),

    async signIn() {
      await page.goto(`${stack.url}/#token=${stack.token}`);
      await page.getByRole("heading", { name: "Jobs", exact: true }).waitFor();
    },

    /** Nothing serious for axe in either theme, no sideways scrolling, and no text turned into markup. */
    async expectSoundPage() {
      const runOnly = ["color-contrast", "link-in-text-block"];
      expect(await seriousViolations("dark", { runOnly })).toEqual([]);
      expect(await seriousViolations("light", {})).toEqual([]);
      expect(await overflow()).toBeLessThanOrEqual(0);
      expect(await page.locator("#planted").count()).toBe(0);
    },

    /** Runs `look` at a phone's width, where the page must not scroll sideways either. */
    async onPhone(look = async () => {}) {
      const size = page.viewportSize();
      await page.setViewportSize({ width: 375, height: 700 });
      await look();
      await expect.poll(overflow).toBeLessThanOrEqual(0);
      await page.setViewportSize(size);
    },
  };
}
