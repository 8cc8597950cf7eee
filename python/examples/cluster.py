"""The study of landmark.py, spread over a Dask cluster.

python python/examples/cluster.py [SCHEDULER]

With no scheduler's address, it starts two workers on this machine. Needs "distributed" too.
"""

from __future__ import annotations

import sys

import numpy as np
from distributed import Client
from landmark import load, study, summary

PARTS = 16


def main() -> None:
    scene, eyes, tip = load()
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with Client(sys.argv[1]) if len(sys.argv) > 1 else Client(**local) as client:
        client.upload_file(sys.modules[study.__module__].__file__)
        # The scene is pickled once, and each worker builds its index once. Tasks only name it.
        shared = client.scatter(scene, broadcast=True, hash=False)
        tasks = [client.submit(study, shared, part, tip) for part in np.array_split(eyes, PARTS)]
        found, workers = np.concatenate(client.gather(tasks)), len(client.nthreads())
    print(summary(found))
    if found.tobytes() != study(scene, eyes, tip).tobytes():
        sys.exit("the cluster's answers differ from one machine's")
    print(f"{workers} workers gave the same bits as one machine")


if __name__ == "__main__":
    main()
