# PyInstaller's recipe. Run it through build.py, which draws the icons first.
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
source = root / "desktop"
suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
icon = str(root / "build" / "icons" / f"affray.{suffix}") if suffix else None

# Games and commands are imported by name, which the analysis cannot follow.
modules = [
    ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((source / "affray").rglob("*.py"))
    if path.name != "__main__.py"
]
data = [
    (str(path), str("affray" / path.parent.relative_to(root)))
    for folder in ("resources", "docs")
    for path in sorted((root / folder).rglob("*"))
    if path.is_file() and "__pycache__" not in path.parts
]

analysis = Analysis(
    [str(source / "affray" / "__main__.py")],
    pathex=[str(source)],
    hiddenimports=modules,
    datas=[*data, *copy_metadata("affray")],
    excludes=["PySide6.QtNetwork", "hypothesis", "mypy", "pytest", "rich", "setuptools", "tkinter"],
)
# Qt's hooks bring every plugin, two of which would listen on the network, and translations that nothing loads.
unwanted = re.compile(r"qvnc|qtuiotouch|Qt6?Network|\.qm$")
binaries, datas = (
    [entry for entry in entries if not unwanted.search(entry[0])]
    for entries in (analysis.binaries, analysis.datas)
)
archive = PYZ(analysis.pure)

sys.path.insert(0, SPECPATH)
from bundle_licences import gather

# build.py puts them beside the program. The macOS app has no such place, so there they go inside.
licences = root / "build" / "licences"
gather(
    [name for name, _, _ in analysis.pure],
    [Path(origin) for _, origin, kind in binaries if kind == "BINARY"],
    licences,
)
if sys.platform == "darwin":
    datas += [*Tree(str(licences), prefix="licences"), ("LICENSE", str(root / "LICENSE"), "DATA")]


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program either has a console or cannot print, so there the bundle has one of each.
programs = [program("affray", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("affray-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="affray")

if sys.platform == "darwin":
    BUNDLE(folder, name="Affray.app", icon=icon, bundle_identifier="app.affray", version=version("affray"))
