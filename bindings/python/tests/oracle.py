"""Answers that share nothing with the library."""

from collections import deque


def flat(rows):
    return tuple(label for row in rows for label in row)


def legal_moves(cells, width):
    for target in (cell for cell, label in enumerate(cells) if label == 0):
        beside = [cell for cell in (target - 1, target + 1) if cell // width == target // width]
        for source in (*beside, target - width, target + width):
            if 0 <= source < len(cells) and cells[source] not in (0, 65535):
                yield source, target


def replay(cells, width, moves):
    cells = list(cells)
    for source, target in moves:
        assert (source, target) in legal_moves(cells, width)
        cells[source], cells[target] = 0, cells[source]
    return tuple(cells)


def breadth_first(goal, width, metric="single"):
    """The distance of each board that can reach the goal."""
    found, queue = {goal: 0}, deque([goal])
    while queue:
        cells = queue.popleft()
        for child in children(cells, width, metric).values():
            if child not in found:
                found[child] = found[cells] + 1
                queue.append(child)
    return found


def solves(rows, moves, goal=None):
    cells = flat(rows)
    return replay(cells, len(rows[0]), moves) == (goal or (*range(1, len(cells)), 0))


def pushes(cells, width):
    """Each move of the multi-tile metric, from the farthest tile to the blank, and the board that it leads to."""
    for source, target in legal_moves(cells, width):
        step, child = (source, target), cells
        while step in legal_moves(child, width):
            child = replay(child, width, [step])
            yield (step[0], target), child
            step = (step[0] + source - target, step[0])


def children(cells, width, metric):
    if metric == "multi":
        return dict(pushes(cells, width))
    return {move: replay(cells, width, [move]) for move in legal_moves(cells, width)}
