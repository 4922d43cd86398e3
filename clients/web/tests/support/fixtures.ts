import { test as base, type BrowserContext, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export const PHONE = { width: 390, height: 844 };
export const DESK = { width: 1280, height: 800 };

export interface Visitor {
  /** Kept by the browser from an earlier visit. */
  token?: string;
  face?: string;
  /** "instant" unless it is given. */
  pace?: string;
  viewport?: typeof PHONE;
  reducedMotion?: "reduce" | "no-preference";
}

interface Fixtures {
  /** Opens an address in a browser of its own. */
  visit: (address?: string, visitor?: Visitor) => Promise<Page>;
  /** Console errors, uncaught errors and requests to other hosts. Any that is left at the end fails the test. */
  faults: string[];
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    async ({}, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  // eslint-disable-next-line no-empty-pattern
  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults).toEqual([]);
  },
  visit: async ({ browser, server, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (address = "", { viewport = DESK, reducedMotion = "reduce", ...kept } = {}) => {
      const localStorage = Object.entries({ pace: "instant", ...kept }).map(([name, value]) => ({
        name: `cardhall.${name}`,
        value: JSON.stringify(value),
      }));
      const context = await browser.newContext({ viewport, reducedMotion });
      contexts.push(context);
      await context.addInitScript((items) => {
        const isNew = location.protocol === "http:" && !window.localStorage.length;
        if (isNew) for (const { name, value } of items) window.localStorage.setItem(name, value);
      }, localStorage);
      const page = await context.newPage();
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      page.on(
        "request",
        (request) => request.url().includes(server.url.slice(0, -1)) || faults.push(request.url()),
      );
      await page.goto(new URL(address, server.url).href);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
