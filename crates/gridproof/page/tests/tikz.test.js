import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PROGRAM } from "./hosts.js";

const cwd = mkdtempSync(join(tmpdir(), "gridproof-"));
after(() => rmSync(cwd, { recursive: true }));

const AWKWARD =
  "#positions\n\\stop {a b} $&_^^~ é<|>\n#times\nt\n#blackturns\nt\n#blackwins\n\\stop";
const FIGURES = [
  ["cram", "3x4", "2x2", "--moves", "1:a1-a2 2:a1-b1", "--misere"],
  ["pentominoes", "5x5", "--moves", "b1-c1-a2-b2-b3"],
  ["nim", "3,4", "--moves", "1:2"],
  ["animal", "infinite", "--shape", "tic", "--moves", "200:0 200:1"],
  ["positional", AWKWARD],
  ["quadraphage", "35x35", "--piece", "knight", "--moves", "a1 p17"],
  ["dots-and-boxes", "1x1", "--moves", "a1-b1 a1-a2 b1-b2 a2-b2"],
  ["paving", "fatty"],
  ["thermograph", "{3|{1|0}}"],
];

/** @param {string} file */
const compile = (file) =>
  execFileSync("pdflatex", ["-halt-on-error", "-no-shell-escape", file], { cwd, encoding: "utf8" });

test("figures compile within a document, and alone", () => {
  const pages = FIGURES.map((words, index) => {
    execFileSync(PROGRAM, ["draw", ...words, "-o", `${index}.tex`], { cwd });
    return `\\input{${index}}\\newpage`;
  });
  const start = "\\documentclass{article}\\usepackage{tikz}\\begin{document}";
  writeFileSync(join(cwd, "all.tex"), [start, ...pages, "\\end{document}"].join("\n"));
  assert.match(compile("all.tex"), new RegExp(`\\(${FIGURES.length} pages`));
  assert.match(compile("0.tex"), /\(1 page/);
});
