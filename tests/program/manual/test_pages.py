"""The commands in the docs run and print what is shown, and the names and links in them exist."""
import json
import re
import shutil

from samples import WithSamples
from support import FIXTURES, command_names, unshade

ROOT = FIXTURES.parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
# The commands of the other pages build or install, so they are not run here.
REFERENCE = """archives code commands d3d9 dxbc dxil editing library migrating modding parts pipeline
               reflection spirv wrappers""".split()
HEADERS = "".join(path.read_text() for path in ROOT.glob("include/unshade/*.h"))


def page(name):
    return PAGES[ROOT / "docs" / name]


def in_docs(pattern):
    return [found for name in REFERENCE for found in re.findall(pattern, page(name + ".md"))]


class Commands(WithSamples):
    def test_a_session_prints_what_it_shows(self):
        pattern = r"(?s)```console\n(.*?)```"
        sessions = in_docs(pattern) + re.findall(pattern, PAGES[ROOT / "README.md"])
        self.assertGreaterEqual(len(sessions), 7)
        for session in sessions:
            for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
                with self.subTest(line):
                    done = self.run_script(line, options=())
                    self.assertEqual((done.stdout, done.stderr), (shown, ""))

    def test_a_script_runs_and_prints_what_follows_it(self):
        scripts = [*re.findall(r"(?s)```sh\n(.*?)```\n\n```\n(.*?)```", page("editing.md")),
                   *((script, None) for script in re.findall(r"(?s)```sh\n(.*?)```", page("commands.md")))]
        self.assertGreaterEqual(len(scripts), 6)
        for script, shown in scripts:
            with self.subTest(script):
                if "| dot " in script and not shutil.which("dot"):
                    script = script.split("|")[0]
                done = self.run_script(script)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                if shown:
                    self.assertEqual(done.stdout, shown)

    def test_the_modder_s_example_runs(self):
        listing, script, shown = re.search(r"(?s)```asm\n(.*?)```.*?```sh\n(.*?)```\n\n```\n(.*?)```",
                                           page("modding.md")).groups()
        done = self.run_script(f"cat > plain.asm <<'END'\n{listing}END\n{script}")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, shown, ""))

    def test_what_replaces_another_tool_runs(self):
        lines = re.findall(r"`(unshade .*?)`", page("migrating.md"))
        self.assertGreaterEqual(len(lines), 20)
        for line in lines:
            with self.subTest(line):
                self.expect_status_of_comment(line.replace("\\|", "|"))

    def test_the_example_of_reflection_is_a_fixture(self):
        def block(language):
            return re.search(f"(?s)```{language}\n(.*?)```", page("reflection.md"))[1]
        source = (FIXTURES / "source/particles.comp").read_text()
        self.assertEqual(block("glsl"), source[source.index("#version"):])
        self.assertEqual(json.loads(block("json")),
                         json.loads(self.run_script("unshade reflect --json particles.spv").stdout))

    def test_each_option_exists(self):
        helps = "".join(unshade("help", name).stdout.decode() for name in command_names())
        known = set(re.findall(r"--[a-z-]+", helps))
        for name in "commands.md", "pipeline.md", "editing.md", "reflection.md", "spirv.md", "dxbc.md":
            self.assertEqual(set(re.findall(r"`(--[a-z-]+)", page(name))) - known, set(), name)

    def test_each_name_is_in_a_header(self):
        declared = set(re.findall(r"\w+", HEADERS))
        self.assertEqual(set(in_docs(r"\b(?:ush|USH)_\w*[^\W_]\b")) - declared, set())
        for struct, field in in_docs(r"`(ush_\w+)\.(\w+)`"):
            body = re.search(rf"(?s)struct {struct} {{(.*?)\n}}", HEADERS)[1]
            self.assertRegex(body, rf"[ *]{field}[;,\[]", struct)

    def test_each_link_leads_somewhere(self):
        for path, text in PAGES.items():
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
                with self.subTest(page=path.name, file=file, anchor=anchor):
                    target = (path.parent / file).resolve() if file else path
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"(?m)^#+ (.*)", PAGES[target].lower())
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", each).replace(" ", "-")
                                               for each in headings])
