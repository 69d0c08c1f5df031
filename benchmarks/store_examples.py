"""What a store's examples cost an inference.

time dialog-nlu examples import train.jsonl.gz --store big.db
python -m benchmarks.store_examples big.db dev.jsonl.gz

Each utterance of the second log is analysed once with the store and once without, in alternating blocks. Only those
with an unknown noun are reported. The time is the clock's for Redis, whose own work counts, and otherwise the CPU's.
"""

import sys
import time
from pathlib import Path
from statistics import mean, median

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.syncing import StoreSync
from dialog_nlu.store import open_store
from dialog_nlu.store.logs import read_log

BLOCK = 200


def main(location, log):
    clock = time.perf_counter if "://" in location else time.process_time
    analyzers = {"without": Analyzer(), "with": Analyzer()}
    StoreSync(analyzers["with"], open_store(location, create=False))
    texts = [logged.text for logged in read_log(Path(log))]
    times = {name: [] for name in analyzers}
    for block, start in enumerate(range(0, len(texts), BLOCK)):
        for name in sorted(analyzers, reverse=bool(block % 2)):  # Whichever goes second finds warm caches.
            for text in texts[start : start + BLOCK]:
                before = clock()
                words = analyzers[name].analyze(text).words
                spent = clock() - before
                if any(word.unknown and word.category for word in words):
                    times[name].append(spent * 1000)
    print(f"{len(times['with']):,} utterances with an unknown noun")
    for average in (median, mean):
        without, with_store = (average(times[name]) for name in analyzers)
        print(f"{average.__name__}: {without:.3f} ms without, {with_store:.3f} ms with: {with_store / without:.2f}×")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
