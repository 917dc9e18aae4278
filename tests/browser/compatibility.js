// Prints each use of a feature that the oldest supported browsers lack, by MDN's compatibility data.
//
//     node tests/browser/compatibility.js FILE...
//
// A line may use a feature that it can do without if it says so in a comment: `optional: NAME`.
// There is no type information, so `x.name` counts only if nothing of that name is supported anywhere,
// and the files define no function of that name themselves.

const fs = require("fs");
const data = require("@mdn/browser-compat-data");
const acorn = require("acorn");
const walk = require("acorn-walk");
const css = require("css-tree");

const OLDEST = { safari_ios: 16.0, chrome: 110, chrome_android: 110, firefox: 121 };
// A touch screen has no use for these, and the others only polish what works without them.
const HARMLESS = /^(-webkit-|cursor$|resize$|scrollbar-|text-wrap$|accent-color$|::selection$|autofocus$)/;

/** The oldest browsers that lack a feature, counting no prefix, flag or other name. */
function lacking(feature) {
  const works = (entry, oldest) =>
    !(entry.prefix || entry.flags || entry.alternative_name) &&
    parseFloat(String(entry.version_added).replace("≤", "")) <= oldest &&
    !(parseFloat(entry.version_removed) <= oldest);
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.keys(OLDEST).filter(
    (name) => ![support[name]].flat().some((each) => works(each, OLDEST[name])),
  );
}

const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);
const globalNamed = (name) =>
  own(data.javascript.builtins, name) ?? own(data.api, name) ?? own(data.api.Window, name);

/** Methods and properties by name, from the language and from the parts of the DOM that any page touches. */
const members = new Map();
const EVERYDAY = /^(HTML\w*Element|Element|Node|ParentNode|Document|Abort\w+|URL\w*|Response|Clipboard)$/;
const everyday = [
  ...Object.values(data.javascript.builtins),
  ...Object.entries(data.api).flatMap(([name, owner]) => (EVERYDAY.test(name) ? [owner] : [])),
];
for (const owner of everyday) for (const name of Object.keys(owner)) members.set(name, []);
for (const owner of [...Object.values(data.javascript.builtins), ...Object.values(data.api)])
  for (const [name, feature] of Object.entries(owner)) members.get(name)?.push(feature);
const OBJECTS = {
  navigator: "Navigator",
  document: "Document",
  window: "Window",
  screen: "Screen",
  crypto: "Crypto",
};

function checkScript(source, note) {
  const tree = acorn.parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  const declared = new Set();
  const called = new Set();
  walk.full(tree, (node) => {
    if (node.type === "CallExpression") called.add(node.callee);
    if (node.type === "ImportDeclaration") node.specifiers.forEach(({ local }) => declared.add(local.name));
  });
  walk.simple(tree, { VariablePattern: ({ name }) => declared.add(name) });
  const at = (node, name, feature) => note(node.loc.start.line, name, lacking(feature));
  const { classes, regular_expressions: patterns } = data.javascript;
  walk.simple(tree, {
    Identifier: (node) => declared.has(node.name) || at(node, node.name, globalNamed(node.name)),
    StaticBlock: (node) => at(node, "static block", classes.static.initialization_blocks),
    Literal: (node) =>
      /\(\?<[=!]/.test(node.regex?.pattern) && at(node, "lookbehind", patterns.lookbehind_assertion),
    NewExpression(node) {
      if (node.callee.name === "FormData" && node.arguments.length > 1)
        at(node, "submitter", data.api.FormData.FormData.submitter);
    },
    CallExpression({ callee, arguments: [, attributes] }) {
      if (callee.name !== "h") return;
      for (const { key } of attributes?.properties ?? []) {
        const name = key?.name ?? key?.value;
        if (key && !HARMLESS.test(name)) at(key, name, own(data.html.global_attributes, name));
      }
    },
    MemberExpression(node) {
      if (node.computed || node.property.type === "PrivateIdentifier") return;
      const { name } = node.property;
      const object = !declared.has(node.object.name) && node.object.name;
      const owner = object && globalNamed(own(OBJECTS, object) ?? object);
      const exact = own(owner, `${name}_static`) ?? own(owner, name);
      if (exact) return at(node.property, name, exact);
      // A plain word that is only read is most likely a field of a game's view.
      const builtIn = !ownMethods.has(name) && (called.has(node) || /[A-Z]/.test(name));
      const candidates = (builtIn && members.get(name)) || [];
      if (candidates.every((feature) => lacking(feature).length)) at(node.property, name, candidates[0]);
    },
  });
}

function checkStyles(source, note) {
  const { properties, selectors, types, "at-rules": atRules } = data.css;
  const at = (node, name, feature) =>
    HARMLESS.test(name) || note(node.loc.start.line, name, lacking(feature));
  const functionNamed = (name) =>
    [types, types.color, types.image, types.gradient].map((group) => own(group, name)).find(Boolean);
  // The parser does not know all that a container query may hold.
  const onParseError = ({ line, message }) =>
    source.split("\n")[line - 1].includes("@container") || note(line, `this syntax (${message})`, ["CSS"]);
  css.walk(css.parse(source, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const { type, name } = node;
    if (type === "Atrule") at(node, `@${name}`, own(atRules, name));
    if (type === "PseudoClassSelector") at(node, `:${name}`, own(selectors, name));
    if (type === "PseudoElementSelector") at(node, `::${name}`, own(selectors, name));
    if (this.rule && (type === "Rule" || type === "Atrule")) at(node, "nesting", selectors.nesting);
    if (type === "FeatureRange" && node.kind === "media") at(node, "range", atRules.media.range_syntax);
    if (type === "Function") at(node, `${name}()`, functionNamed(name));
    if (type === "Dimension") at(node, node.unit, own(types.length, node.unit));
    const { property } = type === "Declaration" ? node : (this.declaration ?? {});
    if (!property || HARMLESS.test(property)) return;
    // An earlier declaration in the block, with or without a prefix, is what an older browser uses.
    const siblings = this.block?.children.toArray() ?? [];
    const earlier = siblings.slice(0, siblings.indexOf(this.declaration ?? node));
    if (earlier.some((each) => [property, `-webkit-${property}`].includes(each.property))) return;
    if (type === "Declaration") at(node, property, own(properties, property));
    if (type === "Identifier") at(node, `${property}: ${name}`, own(own(properties, property), name));
    if (property === "content" && node.value === "/") at(node, "alt text", properties.content.alt_text);
  });
}

function checkMarkup(source, note) {
  for (const [index, line] of source.split("\n").entries()) {
    for (const [, name] of line.matchAll(/<([a-z]+)/g))
      note(index + 1, name, lacking(own(data.html.elements, name)));
    for (const [, name] of line.matchAll(/ ([a-z]+)[=>]/g))
      note(index + 1, name, lacking(own(data.html.global_attributes, name)));
  }
}

const sources = new Map(process.argv.slice(2).map((file) => [file, fs.readFileSync(file, "utf8")]));
const DEFINITION = /(?:^\s*(?:async )?|function )(\w+)\(.*\) \{$|\b(\w+)(?::| =) (?:async )?\(.*\) =>/gm;
const definitions = [...[...sources.values()].join("\n").matchAll(DEFINITION)];
const ownMethods = new Set(definitions.map(([, method, arrow]) => method ?? arrow));

for (const [file, source] of sources) {
  const lines = source.split("\n");
  const note = (line, name, browsers) => {
    if (!browsers.length || lines[line - 1].includes(`optional: ${name}`)) return;
    console.log(`${file}:${line}: ${name} is missing in ${browsers.join(", ")}`);
    process.exitCode = 1;
  };
  try {
    ({ js: checkScript, css: checkStyles, html: checkMarkup })[file.split(".").at(-1)](source, note);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    note(error.loc.line, `this syntax (${error.message})`, ["ECMAScript 2022"]);
  }
}
