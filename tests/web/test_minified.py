"""What is served means what was written. The server minifies by patterns, so real parsers check it."""

import json
import subprocess

import pytest

from tests.web.browser import AXE
from tests.web.reading import SCRIPTS

WEB = SCRIPTS.parent
NODE_MODULES = AXE.parents[1]
# Acorn comes with ESLint.
SCRIPTS_THAT_DIFFER = """
const { parse } = require("acorn");
const tree = (code) => JSON.stringify(
  parse(code, { ecmaVersion: "latest", sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? undefined : value),
);
const files = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(files.filter(([, a, b]) => tree(a) !== tree(b)).map(([name]) => name)));
"""
# A value with var() in it is kept as it was typed, so the spaces that cannot matter there are dropped.
RULES_IN = r"""text => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const tidy = (rule) => rule.cssText.replace(/\s+/g, " ").replace(/(?<=[,(]) | (?=[,)])/g, "");
  return [...sheet.cssRules].map(tidy);
}"""


def written_and_served(client, pattern):
    addresses = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob(pattern)}
    files = [(name, path.read_text("utf-8"), client.get(f"/{name}").text) for name, path in addresses.items()]
    assert files
    assert all(len(served) < len(written) for _, written, served in files)
    return files


def test_every_script_parses_as_its_source_does(client):
    if not (NODE_MODULES / "acorn").exists():
        pytest.skip("ESLint is not installed: run npm ci")
    files = json.dumps(written_and_served(client, "*.js"))
    command = ["node", "--input-type=commonjs", "--eval", SCRIPTS_THAT_DIFFER]
    run = subprocess.run(command, input=files, cwd=NODE_MODULES.parent, capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", "[]\n")


def test_every_style_sheet_parses_as_its_source_does(client, visit):
    page = visit().page
    for name, written, served in written_and_served(client, "*.css"):
        assert page.evaluate(RULES_IN, served) == page.evaluate(RULES_IN, written), name
