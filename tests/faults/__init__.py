"""Play many games while the site's processes are killed, and then check that nothing was lost.

python -m tests.faults --seed 1 --faults 100
"""
