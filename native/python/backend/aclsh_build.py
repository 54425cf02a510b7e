"""The build back end (PEP 517) of the aclsh wheel. It uses only the standard library, so pip downloads nothing.

It needs Go, a C compiler and Python's headers. CC and GOARCH choose another compiler and architecture.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
HERE = ROOT / "native" / "python"
PACKAGES = ("acl", "aclx", "aclsh")
MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
OLDEST_GLIBC = 17  # that pip knows a tag for on both machines


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    _check_tools()
    arch = _output("go", "env", "GOARCH")
    if arch not in MACHINES:
        sys.exit(f"aclsh: the wheel is for x86-64 and arm64, not for {arch}")
    with tempfile.TemporaryDirectory() as temporary:
        tree = Path(temporary)
        _build(tree, arch)
        tag = f"cp311-abi3-manylinux_2_{_newest_glibc(tree)}_{MACHINES[arch]}"
        _write_metadata(tree, tag)
        name = f"{_stem()}-{tag}.whl"
        _pack(tree, Path(wheel_directory) / name)
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = _stem() + ".tar.gz"
    with tarfile.open(Path(sdist_directory) / name, "w:gz") as archive:
        for part in (
            "go.mod",
            "go.sum",
            "pyproject.toml",
            "README.md",
            "LICENSE",
            "cmd",
            "internal",
            "native",
            "runtime",
        ):
            archive.add(
                ROOT / part, f"{_stem()}/{part}", filter=lambda info: None if "__pycache__" in info.name else info
            )
        metadata = _metadata().encode()
        info = tarfile.TarInfo(_stem() + "/PKG-INFO")
        info.size = len(metadata)
        archive.addfile(info, io.BytesIO(metadata))
    return name


def _compiler() -> list[str]:
    return shlex.split(os.environ.get("CC", "")) or [next(filter(shutil.which, ("gcc", "clang")), "cc")]


def _check_tools() -> None:
    if sys.platform != "linux":
        sys.exit("aclsh: the wheel is for Linux. Elsewhere, use the interpreter: go install ./cmd/aclsh")
    needs = {
        "Go (there is no `go` on PATH)": shutil.which("go"),
        f"a C compiler (there is no `{_compiler()[0]}`; CC names another)": shutil.which(_compiler()[0]),
        "Python's headers (there is no Python.h; Debian has it in python3-dev)": Path(_headers(), "Python.h").is_file(),
    }
    if missing := [need for need, found in needs.items() if not found]:
        sys.exit(f"aclsh: a build from source needs {' and '.join(missing)}. A built wheel needs none of this.")


def _headers() -> str:
    return sysconfig.get_path("include")


def _output(*command: str | Path, **variables: str) -> str:
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}aclsh: this step of the build failed: {shlex.join(map(str, command))}")
    return done.stdout.strip()


def _build(tree: Path, arch: str) -> None:
    """Lays out the wheel's files under tree."""
    for package in PACKAGES:
        shutil.copytree(HERE / package, tree / package, ignore=shutil.ignore_patterns("__pycache__"))
    toolkit, rows = tree / "aclsh" / "toolkit", tree / "rows.c"
    with tempfile.TemporaryDirectory() as tools:  # which run here, whatever the wheel is for
        here = _output("go", "env", "GOHOSTARCH")
        _output("go", "build", "-o", tools, "./native/build", "./native/python/generate", GOARCH=here, CGO_ENABLED="0")
        _output(Path(tools, "build"), toolkit, GOARCH=arch, CC=shlex.join(_compiler()))
        _output(Path(tools, "generate"), tree)
    command = tree / "aclsh" / "bin" / "aclsh"
    _output("go", "build", "-trimpath", "-ldflags=-s -w", "-o", command, "./cmd/aclsh", CGO_ENABLED="0")
    _output(
        *_compiler(),
        *("-std=gnu11", "-O2", "-fno-plt", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-s"),
        *shlex.split(os.environ.get("CFLAGS", "")),
        *("-isystem", _headers(), "-I", ROOT / "native" / "lib", "-I", HERE / "ext"),
        *sorted((HERE / "ext").glob("*.c")),
        rows,
        *("-o", tree / "aclsh" / "_native.abi3.so", "-L", toolkit / "lib64", "-lascendcl"),
        # An RPATH, unlike a RUNPATH, wins over a vendor's library on LD_LIBRARY_PATH.
        "-Wl,--disable-new-dtags,-rpath,$ORIGIN/toolkit/lib64,-z,nodelete",
    )
    rows.unlink()


def _newest_glibc(tree: Path) -> int:
    """Returns N for the newest glibc 2.N whose symbols the libraries ask for."""
    asked = (int(minor) for path in tree.rglob("*.so") for minor in re.findall(rb"\0GLIBC_2\.(\d+)", path.read_bytes()))
    return max([OLDEST_GLIBC, *asked])


def _project() -> dict[str, Any]:
    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"])


def _stem() -> str:
    return "{name}-{version}".format_map(_project())


def _metadata() -> str:
    project = _project()
    readme = Path(ROOT, project["readme"]).read_text("utf-8")
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", project["name"]),
        ("Version", project["version"]),
        ("Summary", project["description"]),
        ("Requires-Python", project["requires-python"]),
        ("License-Expression", project["license"]),
        ("License-File", "LICENSE"),
        *(("Classifier", classifier) for classifier in project["classifiers"]),
        ("Description-Content-Type", "text/markdown"),
    ]
    return "".join(f"{key}: {value}\n" for key, value in fields) + "\n" + readme


def _write_metadata(tree: Path, tag: str) -> None:
    folder = tree / f"{_stem()}.dist-info"
    (folder / "licenses").mkdir(parents=True)
    shutil.copy(ROOT / "LICENSE", folder / "licenses")
    (folder / "METADATA").write_text(_metadata(), "utf-8")
    (folder / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: aclsh_build\nRoot-Is-Purelib: false\nTag: {tag}\n")
    groups = {"console_scripts": _project()["scripts"], **_project()["entry-points"]}
    sections = (
        f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in entries.items()) for group, entries in groups.items()
    )
    (folder / "entry_points.txt").write_text("\n".join(sections))


def _pack(tree: Path, wheel: Path) -> None:
    """Writes the files in a fixed order, with the metadata last, and with no dates."""
    record_name, record = f"{_stem()}.dist-info/RECORD", ""
    files = sorted(filter(Path.is_file, tree.rglob("*")), key=lambda path: (".dist-info" in str(path), path))
    with zipfile.ZipFile(wheel, "w") as archive:

        def add(name: str, data: bytes, mode: int) -> None:
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100000 | mode) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)

        for path in files:
            name, data = path.relative_to(tree).as_posix(), path.read_bytes()
            add(name, data, 0o755 if path.stat().st_mode & 0o100 else 0o644)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
            record += f"{name},sha256={digest},{len(data)}\n"
        add(record_name, f"{record}{record_name},,\n".encode(), 0o644)
