"""Every example in --help runs, and gives the status that its comment implies."""
import re

from samples import WithSamples
from support import command_names, unshade


class Examples(WithSamples):
    def test_each_command_has_examples_that_run(self):
        commands = command_names()
        self.assertIn("dis", commands)
        for command in commands:
            section = unshade("help", command).stdout.decode().split("\nExamples:\n")[1]
            examples = re.findall(rf"  # (.*)\n  (unshade {command} .*)\n", section)
            self.assertTrue(examples, command)
            self.assertEqual(2 * len(examples), len(section.splitlines()))
            for comment, line in examples:
                with self.subTest(line):
                    self.expect_status_of_comment(line, comment)
