import glob
import os
import shutil
import tempfile
from pathlib import Path, PurePath

from _lines import run

run(globals(), """
p = Path("/a//b/./c.tar.gz/"); p, p.parts, p.name, p.stem, p.suffix, p.suffixes, p.parent, list(p.parents), p.root, f"{p}"
[(q, q.name, q.suffix, q.parent) for q in map(PurePath, ["", "/", "..", ".rc", "a.", "//x"])]
p.with_suffix(".om"), p.with_name("d"), p.with_stem("e"), p.relative_to("/a"), p / "x" / "/y", "r" / Path("s"), p.match("b/*.gz"), p.match("/*.gz")
p == Path("/a/b/c.tar.gz"), p == str(p), sorted([Path("a/b"), Path("a-b")]), os.fspath(p), isinstance(p, os.PathLike), p.is_relative_to(".")
p.relative_to("b")
p.with_suffix("om")
Path().with_name("a")
Path(1)
p / 1
p + "x"
""")
home = os.getcwd()
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    run(globals(), """
d = Path("data/in"); d.mkdir(parents=True); (d / "a.bin").write_bytes(b"12"), Path("data/b.txt").write_text("é"), Path("data/.c.bin").touch()
d.mkdir()
d.exists(), d.is_dir(), d.is_file(), (d / "a.bin").stat().st_size, Path("data/b.txt").read_text(), sorted(d.parent.iterdir()), d.resolve() == Path.cwd() / d
[sorted(Path("data").glob(g)) for g in ("*", "**/*.bin", "**", "in/?.bin", "*/", "no/*")], sorted(Path().rglob("*.txt"))
[sorted(glob.glob(g, recursive=True)) for g in ("data/*", "**/*.bin", "data/**", "**", "*/*/", "data/.*", "data/b.txt", "no", "")], glob.escape("a*[")
Path("no").read_text()
Path("no").unlink(missing_ok=True), shutil.copy("data/b.txt", d), shutil.copytree("data", "twin", ignore=shutil.ignore_patterns("*.bin")), sorted(glob.glob("twin/**", recursive=True))
shutil.copyfile("data/b.txt", "data/b.txt")
shutil.move("twin", "data"), Path("data/b.txt").rename("e.txt"), shutil.rmtree("data"), shutil.rmtree("no", ignore_errors=True), os.listdir()
shutil.rmtree("no")
f = tempfile.NamedTemporaryFile("w+", suffix=".log", dir="."); f.write("x\\n"), f.seek(0), list(f), f.name.endswith(".log"), len(os.listdir()), f.close(), os.listdir()
""")
    os.chdir(home)
print(os.path.exists(folder))
