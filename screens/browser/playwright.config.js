import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: "../../target/browser-tests",
  timeout: 600_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    locale: "en-GB",
    reducedMotion: "reduce",
    launchOptions: { executablePath, args: ["--disable-background-networking", "--disable-component-update"] },
  },
  projects: [
    {
      name: "phone",
      testIgnore: "webkit.spec.js",
      use: { viewport: { width: 390, height: 844 }, hasTouch: true, deviceScaleFactor: 2 },
    },
    // The guide and the layout tests set a phone's screen of their own, and those with several installs take minutes.
    {
      name: "desktop",
      testIgnore: ["family", "guide", "household", "layout", "safety", "store", "webkit"].map(
        (name) => `${name}.spec.js`,
      ),
      use: { viewport: { width: 1280, height: 800 } },
    },
    { name: "webkit", testMatch: "webkit.spec.js" },
  ],
});
