import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";

const root = resolve(import.meta.dirname, "..");
const read = (path) => readFileSync(resolve(root, path), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured);

describe("the API reference", () => {
  const reference = read("docs/api.md");
  const { paths } = JSON.parse(read("tsconfig.json")).compilerOptions;
  const entries = Object.keys(JSON.parse(read("package.json")).exports).map((path) =>
    path.replace(".", "problem-ui"),
  );
  const modules = entries.filter((entry) => !/\.(?:css|json)$/.test(entry));

  /** An entry's source file, or every file that its wildcard stands for. */
  function sourceFiles(entry) {
    const [source] = paths[entry];
    if (!source.includes("*")) return [resolve(root, source)];
    const folder = resolve(root, dirname(source));
    return readdirSync(folder)
      .filter((file) => !file.includes(".test."))
      .map((file) => join(folder, file));
  }

  /** The names in the first column of an entry's table with this heading. */
  function listedNames(entry, heading) {
    const section = reference.split(/^## /m).find((text) => text.startsWith(`\`${entry}\`\n`)) ?? "";
    const [twin] = captures(section, /same exports as \[`(.+?)`\]/g);
    if (twin) return listedNames(twin, heading);
    const table = section.split("\n\n").find((block) => block.startsWith(`| ${heading} |`)) ?? "";
    return captures(table, /^\| (.+?) \|/gm).flatMap((cell) => captures(cell, /`(.+?)`/g));
  }

  /** Types leave no trace at run time, so they are read from the entry's export statements. */
  function exportedTypes(source) {
    const listed = captures(source, /^export type \{(.+?)\}/gms).flatMap((list) => list.match(/\w+/g));
    const mixed = captures(source, /^export \{(.+?)\}/gms).flatMap((list) => captures(list, /type (\w+)/g));
    return [...listed, ...mixed, ...captures(source, /^export (?:type|interface) (\w+)/gm)];
  }

  test("names every entry of the package, and has a section for each module", () => {
    expect(captures(reference, /^\| \[?`(problem-ui.*?)`/gm).sort()).toEqual(entries.toSorted());
    expect(captures(reference, /^## `(.+)`$/gm).sort()).toEqual(modules.toSorted());
  });

  test.each(modules)("lists exactly the values that %s exports", async (entry) => {
    const loaded = await Promise.all(sourceFiles(entry).map((file) => import(file)));
    expect(listedNames(entry, "Export").sort()).toEqual(loaded.flatMap(Object.keys).sort());
  });

  test.each(modules)("lists exactly the types that %s exports", (entry) => {
    expect(listedNames(entry, "Type").sort()).toEqual(
      sourceFiles(entry).map(read).flatMap(exportedTypes).sort(),
    );
  });
});

describe("links", () => {
  const guides = readdirSync(join(root, "docs")).map((file) => `docs/${file}`);
  const prose = (page) => read(page).replace(/^```.*?^```/gms, "");
  const toAnchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");

  function leadsSomewhere(page, link) {
    const [path, anchor] = link.split("#");
    const target = path ? resolve(root, dirname(page), path) : resolve(root, page);
    if (!existsSync(target)) return false;
    if (!anchor) return true;
    return captures(prose(target), /^#+ (.+)$/gm).some((heading) => toAnchor(heading) === anchor);
  }

  test.each(["README.md", "CHANGELOG.md", ...guides])("in %s lead to files and headings", (page) => {
    const links = captures(prose(page), /\]\((?!https?:)(.+?)\)/g);
    expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });
});
