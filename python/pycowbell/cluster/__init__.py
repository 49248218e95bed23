"""Proves a least total on a Dask cluster: `python -m pycowbell.cluster --help`.

Only that command is a promise. Each module uses only those before it: `tasks` runs on the workers,
`proof` adds up their results, `journal` keeps them, and `coordinator` hands the tasks to Dask.
"""
