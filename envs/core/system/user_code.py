"""A user's code, loaded from disk as it is now, and kept apart from other code of the same name.

Two agents may each have a `helper.py` beside them. So each `Source` holds its own modules, and they are
in `sys.modules` only while its code runs. The files that it reads meanwhile make up its identity.
"""

import contextlib
import functools
import hashlib
import importlib
import importlib.util
import os
import sys
import threading
import uuid
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..errors import UserError
from .identity import Identity, file_digest, is_library, is_library_file

# Native libraries read these without telling Python, so we look for their names in the code's strings.
WEIGHTS = (".bin", ".ckpt", ".gguf", ".h5", ".keras", ".onnx", ".pt", ".pth", ".safetensors", ".tflite")
SYSTEM_FOLDERS = ("/dev/", "/etc/", "/proc/", "/run/secrets/", "/sys/", "/usr/lib/", "/usr/share/")
MOST_WRITTEN = 1000  # files that are remembered as its own, since an agent may write one for each move

_running: list["Source"] = []
_one_at_a_time = threading.RLock()


class Source:
    """A user's `.py` file or module, given by `name`.

    With no name, it only tracks the files that are read.
    """

    def __init__(self, name: str | None = None, what: str | None = None, is_agent: bool = True) -> None:
        self.name, self.is_agent = name, is_agent
        self.reference: str | None = None
        """The name by which another process loads the same agent."""
        self.key = uuid.uuid4().hex
        self.modules: dict[str, ModuleType] = {}
        self.identity = Identity(what, _folder_of(name))
        neighbours = {each.stem for each in self.folder.iterdir()} if name else set()
        self._names = neighbours - {"__main__", "wartable", *sys.stdlib_module_names}
        self._compiled: set[str] = set()
        self._written = 0
        self._noting = threading.local()

    @property
    def folder(self) -> Path:
        return self.identity.folder

    def load(self) -> ModuleType:
        assert self.name is not None
        with self.running():
            module = self._run_file(Path(self.name)) if self.name.endswith(".py") else self._import(self.name)
            for each in [module, *self.modules.values()]:
                self.note_weights(vars(each).values())
        return module

    def has_changed(self) -> bool:
        files = self.identity.files.items()
        return any(digest and file_digest(self.folder / name) != digest for name, digest in files)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Within the block, imports find this source's own modules, and the files read are noted."""
        _watch_files()
        with _one_at_a_time:
            others = self._take_out(self._names)
            sys.modules.update(self.modules)
            sys.path.append(str(self.folder))
            sys.meta_path.insert(0, self)
            _running.append(self)
            before = set(sys.modules)
            try:
                yield
            finally:
                if len(sys.modules) != len(before):
                    self._adopt(sys.modules.keys() - before)
                _running.remove(self)
                sys.meta_path.remove(self)
                sys.path.reverse()  # The last of them is ours.
                with contextlib.suppress(ValueError):
                    sys.path.remove(str(self.folder))
                sys.path.reverse()
                for name in self.modules:
                    sys.modules.pop(name, None)
                sys.modules.update(others)

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        """Prefer a module in the source's folder to the user's others of that name, but not to a library."""
        spec = PathFinder.find_spec(name, path)
        if (
            name in sys.stdlib_module_names
            or not spec
            or (spec.origin and is_library_file(Path(spec.origin)))
        ):
            return None
        if name in self._names:
            spec = PathFinder.find_spec(name, [str(self.folder)]) or spec
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FromText(name, spec.loader.path, self)
        return spec

    def note(self, file: str | bytes | os.PathLike[str], writing: bool = False) -> None:
        if getattr(self._noting, "now", False):  # Taking the digest opens it too.
            return
        self._noting.now = True
        try:
            path = Path(os.path.abspath(os.fsdecode(file)))  # noqa: PTH100
            if not _is_incidental(path, self.folder):
                self._note(path, writing)
        finally:
            self._noting.now = False

    def note_weights(self, values: Iterable[Any]) -> None:
        """Note each file of weights that these values, or the functions among them, name."""
        for value in values:
            if isinstance(value, FunctionType):
                self.note_weights([*(value.__defaults__ or ()), value.__code__])
            elif isinstance(value, CodeType):
                self.note_weights(value.co_consts)
            elif isinstance(value, str | Path) and str(value).endswith(WEIGHTS):
                for path in (Path(value), self.folder / value):
                    if os.path.isfile(path):  # noqa: PTH113
                        self.note(path)

    def _note(self, path: Path, writing: bool = False) -> None:
        name = path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else str(path)
        files = self.identity.files
        if writing and (name in files or self._written < MOST_WRITTEN):
            self._written += name not in files
            files[name] = None
        elif not writing and name not in files and os.path.isfile(path):  # noqa: PTH113
            files[name] = file_digest(path)

    def _run_file(self, path: Path) -> ModuleType:
        # It must not take the place of an installed module of its name.
        name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
        loader = _FromText(name, str(path), self)
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        assert spec
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        loader.exec_module(module)
        return module

    def _import(self, name: str) -> ModuleType:
        importlib.invalidate_caches()
        module, package = importlib.import_module(name), name.partition(".")[0]
        # A package that is installed is still the agent's own code.
        for each in _package(package) if package != "wartable" else ():
            if file := vars(sys.modules[each]).get("__file__"):
                self._note(Path(file))
        return module

    def _take_out(self, packages: set[str]) -> dict[str, ModuleType]:
        clashing = [name for name in packages & sys.modules.keys() if not is_library(sys.modules[name])]
        return {each: sys.modules.pop(each) for name in clashing for each in _package(name)}

    def _adopt(self, imported: set[str]) -> None:
        """Take newly imported modules as this source's own, except native packages, which load only once."""
        files = {name: getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in imported}
        for file in filter(None, files.values()):
            self.note(file)
        native = {name.partition(".")[0] for name, file in files.items() if file and not file.endswith(".py")}
        own = {name.partition(".")[0] for name in self._compiled} - native
        self.modules |= {name: sys.modules[name] for name in imported if name.partition(".")[0] in own}
        self._names = (self._names | own) - native

    def compiled(self, name: str, code: CodeType) -> None:
        self._compiled.add(name)
        self.note_weights([code])


class _FromText(SourceFileLoader):
    """Always compiles from source. Cached bytecode misses a same-size edit made within one second."""

    def __init__(self, name: str, path: str, source: Source) -> None:
        super().__init__(name, path)
        self.source = source

    def get_code(self, fullname: str) -> CodeType:
        code = self.source_to_code(self.get_data(self.path), self.path)
        self.source.compiled(fullname, code)
        return code


def located(name: str) -> str:
    """A module's name, or a `.py` file's full path."""
    if not name.endswith(".py"):
        return name
    path = Path(name).expanduser()
    if not path.is_file():
        raise UserError(f"{path}: no such file")
    return str(path.resolve())


def running_source() -> Source | None:
    return _running[-1] if _running else None


def _folder_of(name: str | None) -> Path:
    if name and name.endswith(".py"):
        return Path(name).parent
    # The current folder comes first, as with `python -m`. An installed command would not look there.
    spec = name and PathFinder.find_spec(name.partition(".")[0], [str(Path.cwd()), *sys.path])
    if not (spec and spec.origin) or is_library_file(Path(spec.origin)):
        return Path.cwd()
    return Path(spec.origin).resolve().parents[bool(spec.submodule_search_locations)]


def _package(name: str) -> list[str]:
    return [each for each in list(sys.modules) if each.partition(".")[0] == name]


def _is_incidental(path: Path, folder: Path) -> bool:
    """Whether identities ignore this file: a library's, the system's, or a hidden one such as a cache."""
    shared = len(Path(os.path.commonpath([path, folder])).parts) if path.anchor == folder.anchor else 0
    if any(part.startswith((".", "__pycache__")) for part in path.parts[shared:]):
        return True
    return is_library_file(path) or (str(path).startswith(SYSTEM_FOLDERS) and not path.is_relative_to(folder))


@functools.cache
def _watch_files() -> None:
    """A hook cannot be removed, so it is added only once a user's code is loaded."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _running and event in ("open", "os.rename") and not isinstance(arguments[0], int):
            writing = event == "os.rename" or bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
            for source in _running.copy():  # An agent may load and call another.
                source.note(arguments[event == "os.rename"], writing)

    sys.addaudithook(hook)
