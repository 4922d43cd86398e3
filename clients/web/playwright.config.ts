import { spawnSync } from "node:child_process";
import { defineConfig } from "@playwright/test";
import type { WorkerFixtures } from "./tests/support/fixtures";

const MAIN_FLOWS = /(games|friends|club|replay)\.spec\.ts/;

function onPath(program: string): string {
  return spawnSync("which", [program], { encoding: "utf8" }).stdout.trim() || program;
}

const chromium = process.env.CHROMIUM ?? onPath("chromium");
const firefox = process.env.FIREFOX ?? onPath("firefox");

export default defineConfig<object, WorkerFixtures>({
  testDir: "tests",
  globalSetup: "./tests/support/plugin.ts",
  fullyParallel: true,
  forbidOnly: true,
  grepInvert: process.env.LONG_TESTS ? [] : /@long/,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "two-nodes", testMatch: MAIN_FLOWS, use: { nodes: 2 } },
    {
      name: "firefox",
      testMatch: MAIN_FLOWS,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: firefox, args: [] },
      },
    },
    { name: "screenshots", testMatch: "screenshots.ts" },
  ],
});
