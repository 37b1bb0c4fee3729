"""Run `hornbook` with the given arguments and a Dask cluster on this machine."""

import subprocess
import sys

from distributed import LocalCluster

with LocalCluster(
    n_workers=1,
    threads_per_worker=1,
    processes=False,
    protocol="tcp://",
    host="127.0.0.1",
    dashboard_address=None,
    scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
) as cluster:
    command = [sys.executable, "-m", "hornbook", *sys.argv[1:]]
    subprocess.run([*command, "--scheduler", cluster.scheduler_address], check=True)
