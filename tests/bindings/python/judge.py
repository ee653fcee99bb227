"""What the program gives."""
import json
import shlex

import support

ROOT = support.FIXTURES.parent.parent


def printed(line):
    done = support.unshade(*shlex.split(line))
    assert done.stdout, done.stderr
    return done.stdout


def records(line):
    """Without `file`, which the binding leaves out."""
    return [{key: value for key, value in json.loads(each).items() if key != "file"}
            for each in printed(line + " --json").splitlines()]
