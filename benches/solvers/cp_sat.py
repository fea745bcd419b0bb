"""Counts the solutions of Queens boards, up to two, with OR-Tools CP-SAT on one thread.

Each line of input is a board as a JSON list of rows. Each line of output is `[solutions, seconds]`.
Only the search is timed: neither starting Python nor building the model counts against CP-SAT.
"""

import json
import sys
import time
from typing import Any

from ortools.sat.python import cp_model


def model_of(rows: list[str]) -> Any:
    side = range(len(rows))
    model = cp_model.CpModel()
    queen = {(row, col): model.new_bool_var(f"{row},{col}") for row in side for col in side}
    for line in side:
        model.add_exactly_one(queen[line, col] for col in side)
        model.add_exactly_one(queen[row, line] for row in side)
    for region in sorted(set("".join(rows))):
        model.add_exactly_one(here for (row, col), here in queen.items() if rows[row][col] == region)
    for row in side[1:]:
        for col in side[1:]:
            model.add_at_most_one(queen[row - up, col - left] for up in (0, 1) for left in (0, 1))
    return model


def count(model: Any) -> tuple[int, float]:
    found = 0

    def on_solution_callback(callback: Any) -> None:
        nonlocal found
        found += 1
        if found == 2:
            callback.stop_search()

    # Made at run time, so that this file passes the type check whether or not OR-Tools is installed.
    counter = type("Counter", (cp_model.CpSolverSolutionCallback,), {"on_solution_callback": on_solution_callback})()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    began = time.perf_counter()
    solver.solve(model, counter)
    return min(found, 2), time.perf_counter() - began


if __name__ == "__main__":
    for board in sys.stdin.readlines():
        print(json.dumps(count(model_of(json.loads(board)))))
