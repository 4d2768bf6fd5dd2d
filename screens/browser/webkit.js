// Drives WebKitGTK, the engine of an iPhone's web view, by the WebDriver protocol. Playwright can drive only its own build.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";

const ARCHITECTURE = process.arch === "arm64" ? "aarch64" : "x86_64";
const BROWSER = process.env.MINIBROWSER ?? `/usr/lib/${ARCHITECTURE}-linux-gnu/webkit2gtk-4.1/MiniBrowser`;

export async function startWebKit(port) {
  // In a group of its own, the driver can be stopped together with its display and its browser.
  const flags = ["--auto-servernum", "--server-args=-screen 0 1280x1024x24", "WebKitWebDriver", `--port=${port}`];
  const child = spawn("xvfb-run", flags, { detached: true, stdio: "ignore" });
  await once(child, "spawn");
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  let session;
  try {
    await expect(() => call("GET", "/status")).toPass({ timeout: 60_000 });
    const alwaysMatch = { "webkitgtk:browserOptions": { binary: BROWSER, args: ["--automation"] } };
    session = `/session/${(await call("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
    await call("POST", `${session}/window/rect`, { width: 450, height: 900 });
  } catch (error) {
    process.kill(-child.pid);
    throw error;
  }

  const find = async (selector) => {
    const element = await call("POST", `${session}/element`, { using: "css selector", value: selector });
    return `${session}/element/${Object.values(element)[0]}`;
  };
  const evaluate = (work, ...args) => {
    return call("POST", `${session}/execute/sync`, { script: `return (${work})(...arguments)`, args });
  };
  const mouse = (...actions) => {
    return call("POST", `${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
  };
  return {
    evaluate,
    async goto(url) {
      await call("POST", `${session}/url`, { url });
      await expect.poll(() => evaluate(() => document.readyState)).toBe("complete");
    },
    async click(selector) {
      await expect.poll(() => evaluate(() => document.documentElement.matches(".resting"))).toBe(false);
      // The driver would scroll it only as far as the edge, where the tab bar covers it.
      await evaluate((selector) => document.querySelector(selector).scrollIntoView({ block: "center" }), selector);
      await call("POST", `${await find(selector)}/click`, {});
    },
    type: async (selector, text) => call("POST", `${await find(selector)}/value`, { text }),
    box: (selector) =>
      evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector),
    drag(from, by) {
      const move = (share) => ({
        type: "pointerMove",
        x: Math.round(from.x + by.x * share),
        y: Math.round(from.y + by.y * share),
      });
      return mouse(move(0), { type: "pointerDown", button: 0 }, move(0.5), move(1), { type: "pointerUp", button: 0 });
    },
    screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    async stop() {
      await call("DELETE", session).finally(() => process.kill(-child.pid));
    },
  };
}
