// The bundle is committed, so that the jar builds with only a JDK. With --check, a stale one is an error.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../src/main/resources/storefront";
const { outputFiles, metafile } = await build({
  entryPoints: ["src/search.ts", "src/search.css"],
  outdir,
  bundle: true,
  minify: true,
  target: ["es2020", "safari15"],
  define: { "process.env.NODE_ENV": '"production"' },
  banner: { js: "/* Built from storefront/src. The libraries inside are listed in licenses.txt, beside this file. */" },
  legalComments: "none",
  metafile: true,
  write: false,
});

const folders = Object.values(metafile.outputs)
  .flatMap((output) => Object.keys(output.inputs))
  .flatMap((input) => input.match(/^(node_modules.*)?node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
const licenses = [...new Set(folders)].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(`${folder}/${file}`, "utf8") : "";
  return `== ${name} ${version} (${license ?? "see below"})\n\n${text.replaceAll("\r", "").trim()}\n`;
});

for (const { path, text } of [...outputFiles, { path: `${outdir}/licenses.txt`, text: licenses.join("\n") }]) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run npm run build in storefront/ and commit the result.`);
    process.exitCode = 1;
  }
}
