"""What the program tests share."""
import os
import subprocess
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


def unshade(*arguments, stdin=b"", **options):
    """Runs the program under test, and gives its status and both outputs as bytes."""
    return subprocess.run([os.environ["UNSHADE"], *map(str, arguments)], input=stdin,
                          capture_output=True, timeout=60, **options)
