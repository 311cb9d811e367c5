"""Loaded by Schemathesis, in its own process."""

import schemathesis


@schemathesis.hook
def before_call(context, case, kwargs):
    # A valid version would make each of many requests wait 30 s. Other tests cover the wait.
    if isinstance(case.query, dict) and "after" in case.query:
        values = case.query["after"]
        if str(values[-1] if isinstance(values, list) and values else values).isdecimal():
            del case.query["after"]
