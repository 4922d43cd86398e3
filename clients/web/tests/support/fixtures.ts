import { test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export const PHONE = { width: 390, height: 844 };
export const SMALL_PHONE = { width: 375, height: 553 };
export const DESK = { width: 1280, height: 800 };

export interface Visitor {
  /** Kept by the browser from an earlier visit. */
  token?: string;
  face?: string;
  language?: string;
  /** "instant" unless it is given. */
  pace?: string;
  viewport?: typeof PHONE;
  reducedMotion?: "reduce" | "no-preference";
}

interface Fixtures {
  /** Opens an address in a browser of its own, which has nothing stored. */
  visit: (address?: string, visitor?: Visitor) => Promise<Page>;
  /** Console errors, uncaught errors and requests to other hosts. Any that is left at the end fails the test. */
  faults: string[];
}

export interface WorkerFixtures {
  /** More than one share a Redis, and take connections in turn. */
  nodes: number;
  server: Server;
  /** Browsers that earlier tests have left. Opening one costs more than playing a deal in it. */
  idle: Page[];
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern */
export const test = base.extend<Fixtures, WorkerFixtures>({
  nodes: [1, { scope: "worker", option: true }],
  server: [
    async ({ nodes }, use) => {
      const server = new Server(nodes);
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  idle: [({}, use) => use([]), { scope: "worker" }],
  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults).toEqual([]);
  },
  visit: async ({ browser, server, idle, faults }, use) => {
    const pages: Page[] = [];
    const blank = `${server.url}icon.svg`;
    await use(async (address = "", { viewport = DESK, reducedMotion = "reduce", ...kept } = {}) => {
      const page = idle.pop() ?? (await browser.newPage());
      pages.push(page);
      await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ reducedMotion })]);
      if (page.url() !== blank) await page.goto(blank);
      await page.evaluate(
        (items) => {
          localStorage.clear();
          for (const [name, value] of items) localStorage.setItem(`cardhall.${name}`, JSON.stringify(value));
        },
        Object.entries({ pace: "instant", ...kept }),
      );
      page.on("console", (message) => {
        const isBlanksIcon = message.location().url.endsWith("/favicon.ico");
        if (message.type() === "error" && !isBlanksIcon) faults.push(message.text());
      });
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      page.on(
        "request",
        (request) => request.url().includes(server.url.slice(0, -1)) || faults.push(request.url()),
      );
      await page.goto(new URL(address, server.url).href);
      return page;
    });
    for (const page of pages.filter((each) => !each.isClosed())) {
      for (const event of ["console", "pageerror", "request"]) page.removeAllListeners(event);
      await page.goto(blank);
      idle.push(page);
    }
  },
});

/** Takes out of `faults` what a browser says when it cannot reach the server. */
export function forgiveOutage(faults: string[]): void {
  const outage =
    /^(Failed to load resource: net::|WebSocket connection to|Firefox can’t establish a connection)/;
  faults.splice(0, Infinity, ...faults.filter((fault) => !outage.test(fault)));
}

export { expect };
