// A JupyterLab of the test's own, on this machine alone, which reads no user's settings.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const OPTIONS = [
  "--no-browser",
  "--allow-root",
  "--ip=127.0.0.1",
  "--port=0",
  "--expose-app-in-browser",
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  "--LabApp.extension_manager=readonly",
  "--ServerApp.terminals_enabled=False",
  "--LanguageServerManager.autodetect=False",
];
const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

/** Serves a notebook of these cells. Returns its address, and what stops the server. */
export async function serve(sources) {
  const folder = mkdtempSync(join(tmpdir(), "truemap-lab-"));
  const empty = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source, place) => ({ ...empty, id: `cell-${place}`, source }));
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec: KERNEL }, cells };
  writeFileSync(join(folder, "test.ipynb"), JSON.stringify(notebook));

  const token = randomUUID();
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const env = {
    ...process.env,
    ...Object.fromEntries(homes.map((name) => [name, join(folder, `.${name}`)])),
    JUPYTER_TOKEN: token,
  };
  // Even without a source of news, JupyterLab would offer them in a box over the page.
  const config = join(env.JUPYTER_CONFIG_DIR, "labconfig");
  const disabledExtensions = { "@jupyterlab/apputils-extension:announcements": true };
  mkdirSync(config, { recursive: true });
  writeFileSync(join(config, "page_config.json"), JSON.stringify({ disabledExtensions }));
  const python = resolve(process.env.PYTHON ?? ".venv/bin/python");
  const server = spawn(python, ["-m", "jupyterlab", ...OPTIONS], { cwd: folder, env });
  const ended = once(server, "exit");
  let log = "";
  const origin = await new Promise((found, failed) => {
    server.stderr.on("data", (text) => {
      log += text;
      const address = log.match(/http:\/\/127\.0\.0\.1:[1-9]\d*(?=\/)/);
      if (address) found(address[0]);
    });
    ended.then(() => failed(new Error(`JupyterLab ended:\n${log}`)), failed);
  });
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  };
  return { origin, url: `${origin}/lab/tree/test.ipynb?token=${token}`, stop };
}

/** Opens the notebook, and runs its cells once the kernel is up. */
export async function runAll(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
  });
  await page.evaluate(() => window.jupyterapp.commands.execute("notebook:run-all-cells"));
}

/** Runs code in the notebook's kernel, and returns what it prints. */
export function execute(page, code) {
  return page.evaluate(async (source) => {
    const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
    const request = kernel.requestExecute({ code: source });
    let printed = "";
    request.onIOPub = ({ content }) => {
      printed += content.text ?? "";
    };
    const { content } = await request.done;
    if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
    return printed.trim();
  }, code);
}
