"""Help, wrong usage, standard input and the form of messages."""
import re

from support.program import LISTING, SIGNED, SPIRV, InScratchFolder
from support import command_names, unshade


class Usage(InScratchFolder):
    def test_each_command_has_help(self):
        overview = unshade("--help")
        self.expect(overview, 0, unshade("help").stdout)
        commands = command_names()
        self.assertLessEqual({"info", "dis", "reflect", "verify", "sign"}, set(commands))
        for command in commands:
            done = unshade(command, "-h")
            self.expect(done, 0, unshade("help", command).stdout)
            self.assertTrue(done.stdout.startswith(f"Usage: unshade {command} ".encode()))

    def test_version(self):
        done = unshade("--version")
        self.assertRegex(done.stdout, rb"\Aunshade \d+\.\d+\.\d+\n\Z")
        self.expect(unshade("dis", "--version"), 0, done.stdout)

    def test_no_command_shows_help_as_an_error(self):
        self.expect(unshade(), 2, b"", b"Usage: unshade COMMAND.*")

    def test_wrong_usage_is_named(self):
        for arguments, words in [
            ("list", "unknown command 'list'"), ("help list", "unknown command 'list'"),
            ("--json info", "a command before '--json'"), ("info", "needs a file"),
            ("dis --json", "unknown option '--json'"), ("dis -qh", "unknown option '-q'"),
            ("dis --raw", "unknown option '--raw'"), ("dis --out x", "unknown option '--out'"),
            ("dis --raw-id=1", "takes no argument"), ("dis -o", "'-o' needs an argument"),
            ("dis -o a -o b", "twice"), ("dis --output=", "--output takes a name"), ("dis - -", "only once"),
            ("info -j 0 a", "not '0'"), ("info -j2x a", "not '2x'"), ("info --jobs=-1 a", "not '-1'"),
            ("sign a", "-o FILE or --in-place"), ("sign a b -o c", "one input"),
            ("sign --in-place -", "standard input"), ("\033[2J", r"'\x1b[2J'"),
        ]:
            with self.subTest(arguments):
                message = rb"unshade: [^\n]*%s[^\n]*\nTry 'unshade [a-z ]*--help'.\n"
                self.expect(unshade(*arguments.split()), 2, b"", message % re.escape(words).encode())

    def test_standard_input_and_output(self):
        for arguments in [(), ("-",), ("-", "-o", "-")]:
            self.expect(unshade("dis", *arguments, stdin=SPIRV.read_bytes()), 0, LISTING)

    def test_a_file_may_be_named_like_an_option(self):
        self.write("--raw-id", SPIRV.read_bytes())
        self.expect(unshade("dis", "--", "--raw-id"), 0, LISTING)

    def test_a_message_gives_the_file_the_offset_and_the_cause(self):
        self.write("empty", b"")
        self.write("cut", SIGNED[:100])
        self.write("source", b"#version 450\n")
        with open("huge", "wb") as huge:
            huge.truncate(257 << 20)
        for name, words in [(b"empty", b"offset 0x0: the input is empty"),
                            (b"cut", b"offset 0x18: truncated"),
                            (b"source", b"offset 0x0: not a SPIR-V.*GLSL"),
                            (b"absent", b"cannot open: No such"),
                            (b"huge", b"the input is larger")]:
            for command in ["info"], ["dis"], ["reflect", "--json"], ["sign", "-o", "-"]:
                done = unshade(*command, name.decode())
                self.expect(done, 1, b"", b"unshade: %s: %s[^\n]*\n" % (name, words))
