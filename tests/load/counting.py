"""`manage.py`, but on SIGUSR1 it logs how many queries, renders and written rows it has made."""

import signal

from django.db.backends.signals import connection_created

from gameportal.cli import main

queries, written = [], []


def count(execute, sql, *rest):
    queries.append(None)
    result = execute(sql, *rest)
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        written.append(max(1, rest[-1]["cursor"].rowcount))
    return result


def report(*_):
    from gameportal.display.frames import render_table

    print("counted", len(queries), render_table.cache_info().misses, sum(written), flush=True)


def watch(connection, **_):
    connection.execute_wrappers[:] = [count]


if __name__ == "__main__":
    connection_created.connect(watch)
    signal.signal(signal.SIGUSR1, report)
    main()
