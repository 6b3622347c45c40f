// Bundles src/ into one page, with a mark where a report's content goes: node build.mjs OUTPUT
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

const output = process.argv[2] ?? "prebuilt/viewer.html";

function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome105", "firefox113", "safari16.4"],
    metafile: true,
    write: false,
  });
  const inputs = Object.values(metafile.outputs).flatMap((file) => Object.keys(file.inputs));
  return { text: outputFiles[0].text, inputs };
}

function licenseNotices(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n${readFileSync(join(folder, file), "utf8")}`;
  });
  return `This page's script includes these modules.\n\n${notices.join("\n")}`;
}

const script = bundle("src/main.ts");
const parts = {
  style: `<style>${bundle("src/style/index.css").text}</style>`,
  script: `<script>/*!\n${licenseNotices(script.inputs)}*/\n${script.text}</script>`,
};
const page = readFileSync("src/index.html", "utf8");
mkdirSync(dirname(output), { recursive: true });
writeFileSync(
  output,
  page.replace(/<!--(style|script)-->/g, (_, name) => parts[name]),
);
