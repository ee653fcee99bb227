"""Two rooms whose names collide must give the same answers as one file."""
import os
import subprocess

from tree import Tree

PUBLIC = "typedef struct ush_box { int size; } ush_box;\nint ush_a(void);\nint ush_b(void);\n"
MAIN = '#include "unshade.h"\nint main(void) { return ush_a() * 10 + ush_b(); }\n'


class Collisions(Tree):
    def amalgamate(self, a, b, a_header="", b_header=""):
        self.write({"include/unshade/all.h": PUBLIC, "main.c": MAIN})
        for room, (before, result), header in (("a", a, a_header), ("b", b, b_header)):
            self.write({f"src/{room}/x.h": f"#include <stddef.h>\n#include <unshade/all.h>\n{header}\n",
                        f"src/{room}/x.c": f'#include "{room}/x.h"\n{before}\n'
                                           f"int ush_{room}(void) {{ return {result}; }}\n"})
        return self.tool("amalgamate.py", self.root)

    def check(self, *arguments):
        self.assertEqual(self.amalgamate(*arguments), "")
        subprocess.run([os.environ["CC"], "-Wall", "-Wextra", "-Wpedantic", "-Werror", "unshade.c", "main.c"],
                       cwd=self.root, check=True)
        self.assertEqual(subprocess.run([self.root / "a.out"]).returncode, 12)

    def test_each_kind_of_name(self):
        def room(value):
            return (f"#define VALUE {value}\nenum kind {{ FIRST = VALUE }};\n"
                    "typedef struct row { int (*get)(void); } row;\n"
                    "static int get(void) { return FIRST; }\n"
                    "static const row spare = {get}, *const rows[] = {&spare};\n"
                    "static int (*const chosen)(void) = get;", "rows[0]->get() & chosen()")
        self.check(room(1), room(2))

    def test_a_keyword_before_an_attribute_is_no_name(self):
        self.check(*((f"static __attribute__((cold)) int get(void) {{ return {value}; }}", "get()")
                     for value in (1, 2)))

    def test_names_in_headers(self):
        self.check(("", "get()"), ("", "get()"),
                   "#define ONE 1\nstatic inline int get(void) { return ONE; }",
                   "enum { ONE = 2 };\nstatic inline int get(void) { return ONE; }")

    def test_members_and_strings_keep_their_spelling(self):
        self.check(("static int size = 1;", "size"),
                   ('#define AT(member) offsetof(ush_box, member)\n#define NAME(name) #name\n'
                    "static int size = 2;",
                    '(ush_box){.size = size}.size + (int)(AT(size) + sizeof NAME(size) - sizeof "size")'))

    def test_a_pasted_name_stays_and_the_other_moves(self):
        self.check(("enum { KIND_X = 1 };", "KIND_X"),
                   ("#define KIND(name) KIND_##name\nenum { KIND_X = 2 };", "KIND(X)"))

    def test_two_pasted_names_are_refused(self):
        room = ("#define KIND(name) KIND_##name\nenum { KIND_X };", "KIND(X)")
        self.assertIn("the spelling of KIND_X", self.amalgamate(room, room))

    def test_a_name_from_the_c_library(self):
        self.check(("static int remove(void) { return 1; }", "remove()"), ("#include <stdio.h>", "2"))
