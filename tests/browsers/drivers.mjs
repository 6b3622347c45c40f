// Debian's Firefox and WebKitGTK, behind the few WebDriver commands that the tests need.
// Playwright drives only its own builds of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const HOST = "127.0.0.1";
const PATIENCE_MS = 60_000;

/** What `attempt` gives, once it neither fails nor gives nothing. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE_MS; ; await setTimeout(100)) {
    try {
      const result = await attempt();
      if (result) return result;
      throw new Error(`gave up waiting for ${attempt}`);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Starts a program that keeps all its files in `home`. Returns what ends it and its children. */
async function start(program, args, home) {
  const folders = { XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home };
  const env = { ...process.env, ...folders, HOME: home };
  const child = spawn(program, args, { env, cwd: home, stdio: "ignore", detached: true });
  await once(child, "spawn");
  const kill = () => process.kill(-child.pid, "SIGKILL");
  // A start that fails half way must leave nothing running.
  process.prependOnceListener("exit", kill);
  child.unref();
  return async () => {
    process.off("exit", kill);
    child.ref();
    kill();
    await once(child, "exit");
  };
}

/** Marionette's packets are a length, a colon and so many bytes of JSON. */
async function* packetsOf(socket) {
  let held = Buffer.alloc(0);
  for await (const chunk of socket) {
    held = Buffer.concat([held, chunk]);
    for (let colon = held.indexOf(":"); colon >= 0; colon = held.indexOf(":")) {
      const end = colon + 1 + Number(held.subarray(0, colon));
      if (held.length < end) break;
      yield JSON.parse(held.subarray(colon + 1, end));
      held = held.subarray(end);
    }
  }
}

const COMMANDS = {
  visit: { marionette: "Navigate", path: "url" },
  run: { marionette: "ExecuteScript", path: "execute/sync" },
  act: { marionette: "PerformActions", path: "actions" },
  resize: { marionette: "SetWindowRect", path: "window/rect" },
};

async function firefox(home, downloads) {
  const preferences = {
    "marionette.port": 0,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`,
  );
  writeFileSync(join(home, "user.js"), lines.join(""));
  const close = await start("firefox-esr", ["--marionette", "--headless", "--profile", home], home);
  const port = await eventually(() => Number(readFileSync(join(home, "MarionetteActivePort"))));
  const socket = connect(port, HOST);
  const packets = packetsOf(socket);
  await packets.next();
  let count = 0;
  const call = async (name, body) => {
    const packet = JSON.stringify([0, ++count, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(packet)}:${packet}`);
    const [, , error, result] = (await packets.next()).value;
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  };
  await call("NewSession", {});
  return {
    send: (command, body) => call(COMMANDS[command].marionette, body),
    close: () => {
      socket.destroy();
      return close();
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function webkit(home, downloads) {
  writeFileSync(join(home, "user-dirs.dirs"), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  const port = await freePort();
  const close = await start("WebKitWebDriver", [`--port=${port}`], home);
  const call = async (path, body) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://${HOST}:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await eventually(() => fetch(`http://${HOST}:${port}/status`));
  const { sessionId } = await call("session", { capabilities: {} });
  return {
    send: (command, body) => call(`session/${sessionId}/${COMMANDS[command].path}`, body),
    close,
  };
}

export const BROWSERS = { Firefox: firefox, WebKitGTK: webkit };

/** A browser with a fresh `home`, in which it saves files to `downloads`. */
export async function launch(name, home) {
  const downloads = join(home, "downloads");
  mkdirSync(downloads, { recursive: true });
  const { send, close } = await BROWSERS[name](home, downloads);
  await send("resize", { width: 1280, height: 1000 });
  return {
    downloads,
    close,
    visit: (url) => send("visit", { url }),
    run: (code, ...args) => send("run", { script: `return (${code})(...arguments)`, args }),
    /** Presses the mouse at the first of these places, and lets go at the last. */
    drag: (places) => {
      const [first, ...rest] = places.map((place) => {
        const [x, y] = place.map(Math.round);
        return { type: "pointerMove", x, y, duration: 0 };
      });
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const mouse = { type: "pointer", id: "mouse", actions: [first, down, ...rest, up] };
      return send("act", { actions: [mouse] });
    },
  };
}
