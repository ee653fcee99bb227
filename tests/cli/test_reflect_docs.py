"""The schema and the worked example hold for what `reflect` prints."""
import json
import re
import subprocess
import sys
import unittest

from support import FIXTURES, unshade

DOCS = FIXTURES.parent.parent / "docs"
SCHEMA = DOCS / "reflection.schema.json"
VALIDATE = """
import json, sys, jsonschema
schema = json.load(open(sys.argv[1], encoding="utf-8"))
jsonschema.Draft202012Validator.check_schema(schema)
validator = jsonschema.Draft202012Validator(schema)
for record in map(json.loads, sys.stdin.buffer):
    for error in validator.iter_errors(record):
        print(record["file"], list(error.path), error.message)
"""


class Schema(unittest.TestCase):
    def violations(self, lines):
        # Debian's package serves Debian's interpreter, which may not be the one on PATH.
        for python in sys.executable, "/usr/bin/python3":
            done = subprocess.run([python, "-c", VALIDATE, SCHEMA], input=lines, capture_output=True)
            if b"No module named 'jsonschema'" not in done.stderr:
                self.assertEqual(done.returncode, 0, done.stderr)
                return done.stdout.decode()
        self.skipTest("needs Python's jsonschema")

    def test_every_fixture_conforms(self):
        shaders = [*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.dxil")]
        done = unshade("reflect", "--json", *shaders)
        self.assertEqual(len(done.stdout.splitlines()), len(shaders), done.stderr)
        self.assertEqual(self.violations(done.stdout), "")

    def test_an_unknown_key_does_not(self):
        record = json.loads(unshade("reflect", "--json", FIXTURES / "spirv/particles.spv").stdout)
        record["resources"][0]["members"][0]["members"][0]["colour"] = 1
        self.assertIn("'colour' was unexpected", self.violations(json.dumps(record).encode()))


class WorkedExample(unittest.TestCase):
    maxDiff = None

    def block(self, language):
        page = (DOCS / "reflection.md").read_text(encoding="utf-8")
        return re.search(f"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)[1]

    def reflect(self, *options):
        return unshade("reflect", *options, "particles.spv", cwd=FIXTURES / "spirv").stdout.decode()

    def test_the_source(self):
        source = (FIXTURES / "source/particles.comp").read_text()
        self.assertEqual(self.block("glsl"), source[source.index("#version"):])

    def test_the_tables(self):
        self.assertEqual(self.block("console"), "$ unshade reflect particles.spv\n" + self.reflect())

    def test_the_json(self):
        self.assertEqual(json.loads(self.block("json")), json.loads(self.reflect("--json")))
