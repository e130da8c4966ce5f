"""Plays every course of every decision point: python -m tools.data.consequences [STAGE ...]

It takes about ten minutes on two cores. Run it after any change to the rules, the commanders or the
history, and a test says when that is.
"""

import argparse
import json
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

from histwar.teaching import consequences
from histwar.teaching.consequences import RUNS, Consequences, CourseGames
from histwar.teaching.course_games import designs_for, is_fine_enough, play_course
from histwar.teaching.plans import DecisionPoint, plan_of
from histwar.teaching.script import script_files


def played(decision: DecisionPoint, pool: Executor) -> Consequences:
    started = {
        design: [
            pool.map(partial(play_course, design, decision, course), range(RUNS))
            for course in range(len(decision.courses))
        ]
        for design in designs_for(decision)
        if is_fine_enough(design, decision)
    }
    return {
        design: [CourseGames.of(list(games)) for games in courses]
        for design, courses in started.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", type=int, metavar="STAGE")
    stages = parser.parse_args().stages or script_files()
    consequences.FOLDER.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        for decision in (each for stage in stages for each in plan_of(stage).decisions):
            content = json.dumps(consequences.as_data(played(decision, pool)))
            consequences.file_of(decision).write_text(f"{content}\n", encoding="utf-8")
            print(decision.title, flush=True)
    wanted = {consequences.file_of(d) for stage in script_files() for d in plan_of(stage).decisions}
    for stale in set(consequences.FOLDER.iterdir()) - wanted:
        stale.unlink()


if __name__ == "__main__":
    main()
