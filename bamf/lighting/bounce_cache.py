"""The holder of a field of bounced light, through which renderers and probes on one thread can share it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from bamf.geometry import Rect
from bamf.lighting.worker_pool import WorkerPool

if TYPE_CHECKING:
    from bamf.lighting.bounce.field import BounceField


class BounceCache:
    """Keeps one field, for the reach that was last asked for. Sharing it changes no reading and no picture."""

    def __init__(self, workers: WorkerPool | None = None) -> None:
        self._workers = workers
        self._field: BounceField | None = None

    def field_for(self, reach: float) -> "BounceField":
        if not self._field or self._field.scale.reach != reach:
            from bamf.lighting.bounce.field import BounceField  # Most programs need none of this.

            self._field = BounceField(reach, self._workers)
        return self._field

    def work_ahead(self, area: Rect, *, patches_only: bool = False) -> Iterator[Callable[[], None]]:
        """Yield steps for spare time, which change no result. See `BounceField.work_ahead`."""
        if self._field:
            yield from self._field.work_ahead(area, patches_only=patches_only)

    def clear(self) -> None:
        self._field = None

    def stop_threads(self) -> None:
        """End the workers' threads. They start again if somebody else still uses the field."""
        if self._workers:
            self._workers.shutdown()
