"""Put tasks in an order that their dependencies allow."""

from collections.abc import Sequence
from typing import NamedTuple

from briefc.brief import Task


class Ordering(NamedTuple):
    tasks: list[Task]  # as written, but with each task's dependencies moved before it
    cycles: list[list[Task]]  # in each, a task depends on the next, and the last on the first


def order(tasks: Sequence[Task]) -> Ordering:
    # graphlib stops at the first cycle and does not keep the author's order.
    places = {task.id: place for place, task in reversed(list(enumerate(tasks)))}
    needs = [iter([places[id] for id in task.depends_on if id in places]) for task in tasks]
    finished: dict[int, Task] = {}
    cycles: list[list[Task]] = []
    in_cycle: set[int] = set()
    for start in range(len(tasks)):
        path, depths = [start], {start: 0}
        while path and start not in finished:
            needed = next(needs[path[-1]], None)
            if needed is None:
                finished[path[-1]] = tasks[path[-1]]
                del depths[path.pop()]
            elif needed in depths:
                if needed not in in_cycle and path[-1] not in in_cycle:
                    in_cycle.update(path[depths[needed] :])
                    cycles.append([tasks[place] for place in path[depths[needed] :]])
            elif needed not in finished:
                depths[needed] = len(path)
                path.append(needed)
    return Ordering(list(finished.values()), cycles)
