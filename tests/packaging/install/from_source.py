"""Ships the last commit: as a source archive, as the .deb made from that, and by git to FetchContent."""
import gzip
import os
import re
import shutil

from outside import ROOT, VERSION, Outside, UsesOfAPrefix, run

COMMIT = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()


class Package(Outside, UsesOfAPrefix):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("git", "-C", ROOT, "archive", "--prefix=source/", "-o", cls.work / "source.tar", COMMIT)
        run("tar", "-C", cls.work, "-xf", cls.work / "source.tar")
        # Unoptimized, because it is the packaging that is on trial.
        build = cls.build(cls.work / "source", "build", "--preset=package", "-DCMAKE_BUILD_TYPE=None",
                          target="package")
        cls.package = next(build.glob("*.deb")).rename(cls.work / "unshade.deb")
        shutil.rmtree(cls.work / "source")
        shutil.rmtree(build)
        cls.install(cls.work / "root")
        cls.prefix = cls.work / "root/usr"

    @classmethod
    def install(cls, root):
        """Into a root of our own, whose database has this machine's records of the dependencies."""
        database = root / "var/lib/dpkg"
        for folder in ("info", "updates"):
            (database / folder).mkdir(parents=True)
        architecture = cls.field("Architecture")
        (database / "status").write_text(
            run("dpkg-query", "--status", *(f"{name}:{architecture}" for name in cls.dependencies())))
        # The package's script calls ldconfig, and the real one would rewrite this machine's cache.
        (cls.work / "ldconfig").write_text('#!/bin/sh\ntouch "$0.called"\n')
        (cls.work / "ldconfig").chmod(0o755)
        run("dpkg", f"--root={root}", f"--log={cls.work}/dpkg.log", "--force-not-root",
            "--force-script-chrootless", "--install", cls.package,
            PATH=f"{cls.work}:{os.environ['PATH']}:/usr/sbin:/sbin")

    @classmethod
    def field(cls, name):
        return run("dpkg-deb", "--field", cls.package, name).strip()

    @classmethod
    def dependencies(cls):
        return re.findall(r"(?:^|, )([^ ,]+)", cls.field("Depends"))

    def test_the_package_names_its_version_and_dependencies(self):
        self.assertEqual((self.field("Package"), self.field("Version")), ("unshade", VERSION))
        self.assertEqual(self.dependencies(), ["libc6", "libzstd1", "zlib1g"])

    def test_installing_tells_the_loader_of_the_library(self):
        self.assertTrue((self.work / "ldconfig.called").exists())

    def test_the_shared_files_are_where_debian_looks(self):
        data = self.prefix / "share"
        self.assertEqual({str(path.relative_to(data)) for path in data.rglob("*") if path.is_file()},
                         {"bash-completion/completions/unshade", "doc/unshade/copyright",
                          "fish/vendor_completions.d/unshade.fish", "man/man1/unshade.1.gz",
                          "unshade/reflection.schema.json", "zsh/vendor-completions/_unshade"})
        self.assertIn(b"\n.SH ", gzip.decompress((data / "man/man1/unshade.1.gz").read_bytes()))


class Embedded(Outside):
    def test_fetch_content_static_then_shared(self):
        source = shutil.copytree(ROOT / "tests/packaging/install/embed", self.work / "embed")
        for shared in (False, True):
            folder = self.build(source, f"build_{shared}", f"-DREPOSITORY={ROOT.as_uri()}",
                                f"-DCOMMIT={COMMIT}", f"-DBUILD_SHARED_LIBS={shared}",
                                "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON", target="reflect")
            self.check_reflect(folder / "reflect", shared)
