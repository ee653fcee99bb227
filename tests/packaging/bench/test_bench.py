"""The benchmark counts the right files, and gives no figure for a listing that is not the peer's."""
import os
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from support import FIXTURES


def bench(*arguments):
    done = subprocess.run([os.environ["UNSHADE_BENCH"], "--rounds", "1", *map(str, arguments)],
                          capture_output=True, text=True)
    return done, [line.split() for line in done.stdout.splitlines()[1:]]


class Bench(unittest.TestCase):
    def test_it_finds_the_shaders_among_other_files(self):
        done, rows = bench("--job", "spirv-list", FIXTURES / "spirv", FIXTURES / "source")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(rows[0][:3], ["spirv-list", "all", str(len(list(FIXTURES.glob("spirv/*.spv"))))])

    def test_each_reflection_job_takes_its_own_format(self):
        for name, pattern in ("spirv-reflect", "spirv/*.spv"), ("dxil-reflect", "dxil/*.dxil"):
            done, rows = bench("--job", name, FIXTURES / "spirv", FIXTURES / "dxil")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(rows[0][:3], [name, "all", str(len(list(FIXTURES.glob(pattern))))])

    def test_scan_stands_beside_memchr_and_needs_no_files(self):
        done, rows = bench("--job", "scan")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual([(row[1], row[-1]) for row in rows],
                         [(kind, "memchr") for kind in ("random", "zeros", "text")])

    def test_a_ratio_is_a_median_within_its_range(self):
        done, rows = bench("--job", "scan", "--rounds", "3")
        for row in rows:
            self.assertTrue(0 < float(row[-3]) <= float(row[-4][:-1]) <= float(row[-2]), row)
        self.assertEqual((done.returncode, len(rows)), (0, 3))

    def test_a_different_listing_is_not_timed(self):
        done, rows = bench("--job", "spirv-list", "--spirv-tools", os.environ["WRONG_PEER"],
                           FIXTURES / "spirv/cs_atomics.spv")
        self.assertEqual((done.returncode, rows), (1, []))
        self.assertIn("cs_atomics.spv: the results differ", done.stderr)

    def test_different_words_are_not_timed(self):
        shader = FIXTURES / "spirv/cs_atomics.spv"
        done, rows = bench("--job", "spirv-assemble", shader)
        self.assertEqual((done.returncode, rows[0][:3]), (0, ["spirv-assemble", "all", "1"]))
        done, rows = bench("--job", "spirv-assemble", "--spirv-tools", os.environ["WRONG_PEER"], shader)
        self.assertEqual((done.returncode, rows), (1, []))
        self.assertIn("cs_atomics.spv: the results differ", done.stderr)

    def test_a_file_that_crashes_the_peer_is_left_out(self):
        done, rows = bench("--job", "spirv-reflect", "--spirv-reflect", os.environ["WRONG_PEER"],
                           FIXTURES / "spirv/cs_atomics.spv")
        self.assertEqual((done.returncode, rows), (0, []))
        self.assertIn("cs_atomics.spv: the peer crashes", done.stderr)

    def test_verifying_takes_containers_of_both_formats(self):
        count = len([*FIXTURES.glob("dxil/*.dxil"), *FIXTURES.glob("dxbc/*.dxbc")])
        done, rows = bench("--job", "verify-quick", *(FIXTURES / name for name in ("spirv", "dxil", "dxbc")))
        self.assertEqual((done.returncode, rows[0][:3]), (0, ["verify-quick", "all", str(count)]))

    def test_the_chart_has_a_bar_in_proportion_to_each_ratio(self):
        table = ("spirv-list all 9 1 1 1 1 1 1 40.00x 39 50 A<B\n"
                 "spirv-list small 9 1 1 1 1 1 1 80.00x 79 90 A<B\n"
                 "dxil-list all 9 1 1 1 1 1 1 10.00x 5 11 DXC\ndxbc-list all 9 1 1 1 1 1\n")
        done = subprocess.run([sys.executable, FIXTURES.parent.parent / "bench/chart.py"],
                              input=table.encode(), capture_output=True, check=True)
        bars = [float(each.get("width")) for each in ElementTree.fromstring(done.stdout) if each.get("width")]
        self.assertEqual(bars, [400, 10, 100, 10])
