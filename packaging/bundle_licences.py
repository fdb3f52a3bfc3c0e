"""Gather the licences of all that a bundle carries. A part with none stops the build."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

KEPT = Path(__file__).resolve().with_name("licences")
# Their wheels carry no text, so it is in KEPT.
QT = re.compile(r"pyside6|shiboken6", re.IGNORECASE)
LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gather(modules: Iterable[str], libraries: Iterable[Path], folder: Path) -> None:
    """`modules` are the bundled ones by name, and `libraries` the files that its binaries came from."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(KEPT, folder)
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    # The bundle starts through PyInstaller's loader.
    packages = [distribution(name) for name in sorted((names | {"pyinstaller"}) - {"affray"})]
    contents = [python(folder), *(python_package(package, folder) for package in packages)]
    if sys.platform == "linux":
        contents += system_packages(libraries, folder)
    (folder / "CONTENTS.txt").write_text("".join(f"{line}\n" for line in contents), encoding="utf-8")


def keep(text: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(text, copy)


def python(folder: Path) -> str:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [text for place in places for text in place.glob("LICENSE*.txt")]
    if not texts:
        sys.exit(f"Python's licence is not in {places[0]} or {places[1]}")
    keep(texts[0], folder / "Python" / "LICENSE.txt")
    return f"Python {platform.python_version()}: Python/"


def python_package(package: Distribution, folder: Path) -> str:
    if QT.match(package.name):
        return f"{package.name} {package.version}: LGPL-3.0.txt"
    texts = [
        file
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and LICENCE.search(str(file))
    ]
    if not texts:
        sys.exit(f"{package.name} is in the bundle, but has no licence file")
    for text in texts:
        keep(Path(text.locate()), folder.joinpath(package.name, *text.parts[1:]))
    return f"{package.name} {package.version}: {package.name}/"


def system_packages(libraries: Iterable[Path], folder: Path) -> list[str]:
    """The build machine's own libraries, which must be Debian's or Ubuntu's."""
    pythons = (Path(sys.prefix).resolve(), Path(sys.base_prefix, "lib", f"python3.{sys.version_info.minor}"))
    own = [
        library.resolve()
        for library in libraries
        if not library.name.startswith("libpython")
        and not any(map(library.resolve().is_relative_to, pythons))
    ]
    contents = []
    for name in sorted({debian_package(library) for library in own}):
        keep(Path("/usr/share/doc", name, "copyright"), folder / "system" / f"{name}.txt")
        contents.append(f"{name}: system/{name}.txt")
    # Those files refer to the usual licences by name.
    shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")
    return contents


def debian_package(library: Path) -> str:
    # By its last folder alone, since /lib and /usr/lib are one place under two names.
    pattern = f"*/{library.parent.name}/{library.name}"
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    if found.returncode:
        sys.exit(f"{library} is in the bundle, but belongs to no system package, so its licence is unknown")
    return found.stdout.partition(":")[0]
