"""A command's output files. Every command claims, locks and writes them through an `Output`."""

import contextlib
import functools
import os
import shutil
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self, TypeVar

from ..errors import SaveError, UserError
from .interrupts import interruptible, uninterrupted

FOLDER_LOCK = ".wartable.lock"

Result = TypeVar("Result")


class _Claim(NamedTuple):
    path: Path
    lock: Path
    check: Callable[[], None]


class Output:
    """The files of one run. Claim each path first, and then do the work inside `with output:`.

    The block locks the paths against other runs, and defers signals except inside `working`. However the work
    ends, `deliver` shows and saves the results so far, and only then raises any error.
    """

    def __init__(self, overwrite: bool = False) -> None:
        self.overwrite = overwrite
        self.stopped = False
        """Whether a signal or an error has ended the work early."""
        self.failures: list[BaseException] = []
        self._claims: list[_Claim] = []
        self._stack = contextlib.ExitStack()

    def file(self, name: str | Path, suffixes: Sequence[str] = (), ours: bool = False) -> Path:
        """Claim a file.

        An existing one that is not empty needs `overwrite`, unless this run wrote it (`ours`).
        """
        path = Path(name).expanduser()
        check = functools.partial(_check_file, path, suffixes, self.overwrite or ours)
        return self._claim(path, path.parent / f".{path.name}.lock", check)

    def folder(self, name: str | Path, check_contents: Callable[[Path], None]) -> Path:
        """Claim a folder. `check_contents` refuses one that holds what must not be replaced."""
        path = Path(name).expanduser()

        def check() -> None:
            if path.exists() and not path.is_dir():
                raise UserError(f"{path} is a file, and a folder is needed")
            _check_parents(path, path / FOLDER_LOCK)
            check_contents(path)

        return self._claim(path, path / FOLDER_LOCK, check)

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            stack.enter_context(uninterrupted())
            locked: set[Path] = set()
            for claim in self._claims:
                if claim.lock.resolve() not in locked:
                    locked.add(claim.lock.resolve())
                    stack.enter_context(_locking(claim.path, claim.lock))
                claim.check()  # Another run may have come and gone since the claim.
            self._stack = stack.pop_all()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._stack.__exit__(kind, error, traceback)

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """A signal or an error ends the block, and sets `stopped`. The work before it can be delivered."""
        try:
            with interruptible():
                yield
        except KeyboardInterrupt:
            self.stopped = True
        except Exception as error:
            self.stopped = True
            self.failures.append(error)

    def gather(
        self,
        results: Generator[Result, None, None],
        take: Callable[[Result], None],
        enough: Callable[[], bool] = lambda: False,
    ) -> bool:
        """Pass each result to `take`, uninterrupted, until `enough()`.

        Returns False if the work was stopped.
        """
        with contextlib.closing(results), self.working():
            for result in results:
                with uninterrupted():
                    take(result)
                if enough():
                    break
        return not self.stopped

    def raise_failure(self, result: object = None) -> None:
        """Raise the first thing that went wrong, if any did, with the others as its notes."""
        if self.failures:
            first, *others = self.failures
            for other in others:
                first.add_note(str(other))
            if isinstance(first, UserError):
                first.result = result
            raise first

    def deliver(self, result: Result, *steps: Callable[[Result], object]) -> Result:
        """Show a result, and then save it. Every step is tried, even after one that fails."""
        for step in steps:
            try:
                step(result)
            except (Exception, SystemExit) as error:  # Rich exits when its pipe is closed.
                self.failures.append(error)
        self.raise_failure(result)
        return result

    def _claim(self, path: Path, lock: Path, check: Callable[[], None]) -> Path:
        check()
        self._claims.append(_Claim(path, lock, check))
        return path


def _check_file(path: Path, suffixes: Sequence[str], overwrite: bool) -> None:
    if path.is_dir():
        raise UserError(f"{path} is a folder")
    if suffixes and path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.exists() and path.stat().st_size and not overwrite:
        raise UserError(f"{path} already exists; choose another name, or pass --overwrite")
    _check_parents(path, path)


def _check_parents(claimed: Path, file: Path) -> None:
    folder = next(each for each in file.absolute().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UserError(f"{claimed}: {folder} is not a folder that can be written to")


class InUseError(UserError):
    """Another run holds the lock of a file or folder."""


@contextlib.contextmanager
def _locking(path: Path, lock: Path) -> Iterator[None]:
    """Hold a file lock, which the operating system frees even if the process is killed."""
    import filelock  # It is slow to import, and an environment has no use for it.

    with naming(path):
        lock.parent.mkdir(parents=True, exist_ok=True)
        try:
            held = filelock.FileLock(lock).acquire(blocking=False)
        except filelock.Timeout:
            raise InUseError(
                f"another process is writing to {path}; wait for it, or choose another"
            ) from None
    with held:
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows refuses this, and removes it on release instead.
                lock.unlink()


@contextlib.contextmanager
def naming(path: Path, *errors: type[Exception]) -> Iterator[None]:
    """Turn an OSError, or one of `errors`, into a `SaveError` that names the file."""
    failures: tuple[type[Exception], ...] = (OSError, *errors)
    try:
        yield
    except failures as error:
        raise SaveError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None


def partial_of(path: Path) -> Path:
    """The temporary path to which `path` is written until it is complete."""
    return path.with_name(f".{path.name}.{os.getpid()}.partial")


def publish(partial: Path, path: Path) -> None:
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(path)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if the block succeeds."""
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = partial_of(path)
        try:
            yield partial
            publish(partial, path)
        finally:
            partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_bytes(text.encode())


def remove(paths: Iterable[Path]) -> None:
    """Files, or folders with all that they hold."""
    for path in list(paths):
        with naming(path):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)


def remove_partials(folder: Path, names: Iterable[str]) -> None:
    """Remove half-written copies of these files, left by a killed run. The folder must be locked."""
    remove(each for name in names for each in folder.glob(f".{name}.*.partial*"))
