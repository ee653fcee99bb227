"""Holds docs/rules.md against the source of `check`. CheckCase holds it against the findings."""
import re
import unittest

from checking import DOCUMENTED, ROOT

SOURCE = "".join(path.read_text("utf-8") for path in sorted((ROOT / "src/pipeline/check").glob("*.[ch]")))
LITERALS = set(re.findall(r'"((?:[^"\\\n]|\\.)*)"', re.sub(r"(?s)/\*.*?\*/", "", SOURCE)))


def cited_rules():
    documents = dict(re.findall(r'#define (\w+_SPEC)\(section\) "(.*)" section', SOURCE))
    sections = {documents[macro] + section for macro, section in re.findall(r'(\w+_SPEC)\("(.*?)"\)', SOURCE)}
    whole = set(re.findall(r'#define \w+_RULE "(.*)"', SOURCE))
    vulkan = {each for each in LITERALS if each.startswith(("VUID-", "Vulkan specification"))}
    return sections | whole | vulkan


class Rules(unittest.TestCase):
    def test_the_page_and_the_source_have_the_same_codes(self):
        codes = {each for each in LITERALS if re.fullmatch(r"[a-z]+(_[a-z]+)+", each)}
        self.assertEqual(codes, {code for code, _, _ in DOCUMENTED})

    def test_they_cite_the_same_rules(self):
        self.assertEqual(cited_rules(), {rule for _, _, rule in DOCUMENTED} - {"None"})

    def test_every_error_cites_a_rule(self):
        self.assertEqual([code for code, *rest in DOCUMENTED if rest == ["error", "None"]], [])
