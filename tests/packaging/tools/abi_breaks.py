"""What tools/abi.py lets through and what it stops, on a small library."""
from tree import Tree

LIBRARY = """#define USH_VERSION_MAJOR 0
#define USH_VERSION_MINOR 1
#define USH_API
typedef enum ush_flag { USH_A = 1, USH_B = 2 } ush_flag;
typedef struct ush_options { unsigned long size; int flags; } ush_options;
typedef struct ush_result { int count; float scale; } ush_result;
typedef struct ush_cursor { int at; } ush_cursor;
typedef struct ush_handle ush_handle;
USH_API const ush_result *ush_read(ush_handle *handle, const ush_options *options, ush_cursor *cursor);
USH_API void ush_skip(int count);
----
#include <unshade/all.h>
struct ush_handle { int secret; };
const ush_result *ush_read(ush_handle *handle, const ush_options *options, ush_cursor *cursor) { return 0; }
void ush_skip(int count) {}
"""


class Changes(Tree):
    def setUp(self):
        super().setUp()
        self.write({"abi/unshade.map": "UNSHADE_0.1 {\n  global:\n  local:\n    *;\n};\n",
                    "abi/growable.txt": "ush_options\nush_result\n"})
        self.assertEqual(self.changed("update"), "")

    def changed(self, action, *edits):
        text = LIBRARY
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.write(dict(zip(("include/unshade/all.h", "src/a/a.c"), text.split("----\n"))))
        return self.tool("abi.py", action)

    def test_growth_passes(self):
        growth = (("USH_B = 2", "USH_B = 2, USH_C = 4"), ("scale;", "scale; double more;"),
                  ("flags;", "flags; long more;"), ("int secret;", "char secret[99];"),
                  ("MINOR 1", "MINOR 2"),
                  ("----\n", "USH_API void ush_new(void);\n----\nvoid ush_new(void) {}\n"))
        baseline = (self.root / "abi/unshade.abi").read_text()
        self.assertNotIn("secret", baseline)
        self.assertEqual(self.changed("update", *growth), "")
        self.assertIn("name='ush_new' version='UNSHADE_0.2'", (self.root / "abi/unshade.abi").read_text())
        self.write({"abi/unshade.abi": baseline})
        self.assertEqual(self.changed("check", *growth), "")

    def test_breaks_fail(self):
        for old, new, complaint in (
                ("void ush_skip(int count) {}", "", "1 Removed function"),
                ("(int count)", "(long count)", "ush_skip"),
                ("{ int count;", "{ int first, count;", "ush_result"),
                ("int count; float scale;", "float scale; int count;", "offset changed"),
                ("float scale;", "double scale; int more;", "ush_result"),
                ("int at;", "int at, more;", "ush_cursor"),
                ("int flags;", "int flags, more;", "ush_options.more lies in padding"),
                ("USH_B = 2", "USH_B = 4", "USH_B was 2, and is 4"),
                ("MAJOR 0", "MAJOR 1", "SONAME")):
            with self.subTest(new):
                self.assertIn(complaint, self.changed("check", (old, new)))
