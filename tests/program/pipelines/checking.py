"""What the tests of `check` share."""
import json
import re
import tempfile
import unittest
from pathlib import Path

from support import unshade

ROOT = Path(__file__).resolve().parents[3]


def documented_rules():
    """Each code, severity and rule that a row of docs/rules.md allows together."""
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*?) \| (.*?) \|", (ROOT / "docs/rules.md").read_text("utf-8"))
    return {(code, severity, rule) for code, severities, rules in rows
            for severity in re.split(", | or ", severities) for rule in rules.split("<br>")}


DOCUMENTED = documented_rules()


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
        cited = {(each["code"], each["severity"], each.get("rule", "None")) for each in record["findings"]}
        self.assertEqual(cited - DOCUMENTED, set(), "docs/rules.md has no row for these")
        has_error = any(each.startswith("error") for each in expected)
        self.assertEqual((result.returncode, record["ok"]), (int(has_error), not has_error))
        return found


def subjects(finding):
    return finding["first"].get("subject"), finding["second"].get("subject")
