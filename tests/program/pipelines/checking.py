"""What the tests of `check` share."""
import json
import tempfile
import unittest
from pathlib import Path

from support import unshade


class CheckCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def expect(self, arguments, *expected, notes=False):
        """Each expected finding is "SEVERITY CODE". Gives the findings."""
        result = unshade("check", "--json", *arguments)
        self.assertEqual(result.stderr, b"")
        record = json.loads(result.stdout)
        found = [each for each in record["findings"] if notes or each["code"] != "unused_output"]
        self.assertEqual([f"{each['severity']} {each['code']}" for each in found], list(expected), found)
        has_error = any(each.startswith("error") for each in expected)
        self.assertEqual((result.returncode, record["ok"]), (int(has_error), not has_error))
        return found


def subjects(finding):
    return finding["first"].get("subject"), finding["second"].get("subject")
