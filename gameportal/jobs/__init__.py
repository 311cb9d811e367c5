"""Work that nobody should wait for, stored until the worker has done it. Start at `queue.py`."""
