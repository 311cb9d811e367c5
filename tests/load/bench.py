"""`make bench`. docs/performance.md has the method and the figures."""

import argparse
import asyncio
import resource
import sys
import traceback
from itertools import product

from tests.load import bots, crowds, feel, neighbours, small, trials
from tests.load.sites import SETUPS, migrated

TRIALS = trials.TRIALS | crowds.TRIALS | {"feel": feel.feel, "neighbours": neighbours.neighbours}
TRIALS |= {"bots": bots.bots} | small.TRIALS
_LONGEST_TRIAL_SECONDS = 600


async def run(trial, setup, scale):
    with migrated(setup) as site:
        try:
            async with asyncio.timeout(_LONGEST_TRIAL_SECONDS):
                async for line in TRIALS[trial](site, scale):
                    print(f"{setup:9} {trial:11} {line}", flush=True)
            assert "Traceback" not in site.logs
        except Exception as error:
            # The logs go with the site.
            troubles = [line for line in site.logs.splitlines() if " INFO " not in line]
            error.add_note("\n".join(troubles[:200]))
            raise


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--setups", nargs="+", choices=SETUPS, default=SETUPS)
    parser.add_argument("--scale", type=float, default=1, help="0.1 for a short run")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    failed = []
    for trial, setup in product(options.trials, options.setups):
        # One trial's failure should not cost the figures of the rest.
        try:
            asyncio.run(run(trial, setup, options.scale))
        except Exception:
            traceback.print_exc()
            failed.append(f"{setup} {trial}")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
