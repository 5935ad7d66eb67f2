import shutil
import zipfile

from games import ROOT, run_python


def test_a_wheel_holds_every_source_and_content_file(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info"))
    run_python("-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, source)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
    files = [
        file for marker in source.glob("*/__init__.py") for file in marker.parent.rglob("*") if file.is_file()
    ]
    assert packed == {f"wartable/{file.relative_to(source).as_posix()}" for file in files}
