"""Workers: the current thread, a pool of threads or a Dask cluster. All take the same jobs."""

import contextlib
import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from wartable.agents import NamedAgent
from wartable.agents.runner.agent_process import Isolated
from wartable.agents.runner.match_loop import is_bundled
from wartable.envs import UserError
from wartable.envs.core.checks import positive
from wartable.envs.core.system.importing import needing_extra, pickled
from wartable.envs.core.system.machine import LOOPBACK

MAX_WORKERS = 1024
JOBS_A_WORKER = 4  # in flight, so that one slow job does not leave the other workers idle
LOCAL = "local"
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 300

Job = TypeVar("Job")
Result = TypeVar("Result")


@dataclass(frozen=True)
class WorkerPool:
    """Runs jobs on workers. With no executor, the calling thread runs each job when its result is needed."""

    executor: Executor | None = None
    size: int = 1
    client: Any = None
    """The Dask client, if the workers are other processes."""

    def map(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Generator[Result, None, None]:
        """Yield the results in the order of the jobs. Only a few are in memory at once."""
        if self.executor is None:
            yield from map(function, jobs)
            return
        running: deque[Future[Result]] = deque()
        try:
            for job in jobs:
                call = (_call_pickled, pickled((function, job))) if self.client else (function, job)
                running.append(self.executor.submit(*call))
                if len(running) > JOBS_A_WORKER * self.size:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()

    def suited_to(self, agents: Iterable[NamedAgent]) -> "WorkerPool":
        """This pool, or just the calling thread if an agent is a user's, which may not be thread-safe."""
        safe = all(is_bundled(named.agent) or isinstance(named.agent, Isolated) for named in agents)
        return self if self.client or safe else ALONE

    def everywhere(self, function: Callable[..., Any], *args: Any) -> None:
        """Call `function` once in this process, and once in each worker's."""
        function(*args)
        if self.client:
            self.client.run(function, *args, on_error="ignore")


ALONE = WorkerPool()


@contextlib.contextmanager
def start_workers(workers: int = 1, cluster: str | None = None) -> Iterator[WorkerPool]:
    """`workers` threads, or the Dask cluster at an address. "local" starts one of `workers` processes."""
    if positive("workers", workers) > MAX_WORKERS:
        raise UserError(f"workers must be at most {MAX_WORKERS:,}")
    if cluster is not None:
        with _dask_client(cluster, workers) as client:
            yield WorkerPool(client.get_executor(pure=False), sum(client.nthreads().values()), client)
    elif workers == 1:
        yield ALONE
    else:
        executor = ThreadPoolExecutor(workers)
        try:
            yield WorkerPool(executor, workers)
        finally:
            executor.shutdown(wait=False, cancel_futures=True)


@contextlib.contextmanager
def _dask_client(address: str, workers: int) -> Iterator[Any]:
    with needing_extra("cluster"):
        import distributed
    dask: Any = distributed
    with contextlib.ExitStack() as stack:
        if address == LOCAL:
            own = dask.LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=LOOPBACK,
                dashboard_address=f"{LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
            )
            address = stack.enter_context(own).scheduler_address
        try:
            client = stack.enter_context(dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise UserError(f"cannot use the Dask cluster at {address}: {error}") from None
        yield client


def _call_pickled(call: bytes) -> Any:
    function, job = pickle.loads(call)
    return function(job)
