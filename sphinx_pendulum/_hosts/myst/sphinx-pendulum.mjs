// Adds directives such as {pendulum} to Jupyter Book 2 and mystmd.
// "sphinx-pendulum setup" writes this file. The command sphinx-pendulum draws the figures.

import { spawnSync } from "node:child_process";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SYSTEMS = "@SYSTEMS@".split(" ");
const PLUGIN = fileURLToPath(import.meta.url);

/** Returns the command's answer to a question. Throws if there is none. */
function ask(question) {
  const result = spawnSync("sphinx-pendulum", ["filter", "myst"], {
    input: JSON.stringify({ plugin: PLUGIN, ...question }),
    cwd: dirname(PLUGIN),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (result.status === 0) return JSON.parse(result.stdout);
  const reason = result.error?.message ?? result.stderr;
  throw new Error(`sphinx-pendulum failed, so no figure is drawn. Is it on the PATH? ${reason}`);
}

/** Returns the nodes of an author's Markdown. HTML in it stays text. */
function parse(text, context) {
  const asText = (node) =>
    node.type === "html"
      ? { type: "text", value: node.value }
      : { ...node, ...(node.children && { children: node.children.map(asText) }) };
  return context
    .parseMyst(text)
    .children.map(asText)
    .map((node) => (node.type === "text" ? { type: "paragraph", children: [node] } : node));
}

/** Returns the node of a caption. */
function captionOf(text, context) {
  // The word in front keeps a caption such as "1. Try" from being read as a list.
  const [paragraph] = parse(`x ${text.replace(/\s+/g, " ")}`, context);
  paragraph.children[0].value = paragraph.children[0].value.slice(2);
  return { type: "caption", children: [paragraph] };
}

// How many figures each reading of a page has had, so that each gets its own random start.
const counts = new WeakMap();

/** Returns the nodes of a directive: its figure, the author's prose and the explanation. */
function run({ name, node }, file, context) {
  const partsOf = (type) => node.children?.filter((child) => child.type === type) ?? [];
  const [body] = partsOf("mystDirectiveBody");
  const line = node.position?.start.line ?? 1;
  const index = counts.get(file) ?? 0;
  counts.set(file, index + 1);
  let answer;
  try {
    answer = ask({
      system: name,
      argument: node.args ?? "",
      options: partsOf("mystOption").map((option) => [option.name, option.value]),
      body: body?.value ?? "",
      bodyLine: body?.position?.start.line ?? line,
      page: resolve(file.path),
      line,
      index,
    });
  } catch (error) {
    const pendulumReport = { problems: [{ text: error.message, line }] };
    return [{ type: "code", lang: "text", value: node.value ?? name, pendulumReport }];
  }

  const [figure, ...explanation] = answer.nodes;
  figure.position = node.position;
  figure.pendulumReport = { problems: answer.problems };
  // LaTeX can refer only to a figure with a caption, even if that is empty.
  if (answer.caption || figure.label) figure.children.push(captionOf(answer.caption, context));
  return [figure, ...parse(answer.legend, context), ...explanation];
}

/** Reports the figures' problems. mystmd forgets those that arise while it reads a page. */
const report = (_, utils) => (tree, file) => {
  for (const include of utils.selectAll("include", tree)) {
    for (const node of utils.selectAll("[pendulumReport]", include)) {
      node.pendulumReport.included = include.file;
    }
  }
  for (const node of utils.selectAll("[pendulumReport]", tree)) {
    const { included, problems } = node.pendulumReport;
    delete node.pendulumReport;
    for (const { text, line, isAdvice } of problems) {
      const point = { line, column: 1 };
      const message = included
        ? file.message(`${included}:${line}: ${text}`)
        : file.message(text, { start: point, end: point });
      // Only an error fails a strict build in mystmd, as our warnings must and advice must not.
      message.fatal = !isAdvice;
    }
  }
};

/** Makes our files' addresses relative to the page, which may have included the directive. */
const linkFiles = (_, utils) => (tree, file) => {
  for (const node of utils.selectAll("[pendulumFile]", tree)) {
    const path = relative(dirname(file.path), join(dirname(PLUGIN), node.url));
    node.url = path.replaceAll(sep, "/");
    delete node.pendulumFile;
  }
};

/** Returns the names of each directive's options, which mystmd must know beforehand. */
function optionNames() {
  try {
    const { options, advice } = ask({});
    for (const text of advice) console.warn(`advice: ${text}`);
    return options;
  } catch {
    // Each figure will fail in the same way, and report that with its page and line.
    return Object.fromEntries(SYSTEMS.map((name) => [name, []]));
  }
}

export default {
  name: "sphinx-pendulum",
  directives: Object.entries(optionNames()).map(([name, options]) => ({
    name,
    doc: `Simulates and draws a ${name} figure.`,
    arg: { type: String, doc: "The name of a preset." },
    // An option has no type, so that mystmd lets any YAML value through.
    options: Object.fromEntries(options.map((option) => [option, {}])),
    body: { type: String },
    run,
  })),
  transforms: [
    { name: "sphinx-pendulum-report", stage: "document", plugin: report },
    { name: "sphinx-pendulum-files", stage: "document", plugin: linkFiles },
  ],
};
