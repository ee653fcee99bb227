"""The schema holds for what `reflect` prints."""
import json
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
        shaders = [*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.dxil"),
                   *FIXTURES.glob("dxbc/*.dxbc")]
        done = unshade("reflect", "--json", *shaders)
        self.assertEqual(len(done.stdout.splitlines()), len(shaders), done.stderr)
        self.assertEqual(self.violations(done.stdout), "")

    def test_an_unknown_key_does_not(self):
        record = json.loads(unshade("reflect", "--json", FIXTURES / "spirv/particles.spv").stdout)
        record["resources"][0]["members"][0]["members"][0]["colour"] = 1
        self.assertIn("'colour' was unexpected", self.violations(json.dumps(record).encode()))
