import logging

import pytest
import redis

from gameportal.config.logs import Tidy


def logged(error, during=None):
    error.__context__ = during
    record = logging.makeLogRecord({"msg": "Relaying failed", "exc_info": (None, error, None)})
    Tidy().filter(record)
    return record


@pytest.mark.parametrize(
    ("error", "during"),
    [
        (redis.ConnectionError("Closed.\nMore"), None),
        (RuntimeError("Closed."), redis.ConnectionError("Earlier")),
    ],
)
def test_an_outage_takes_one_line(error, during):
    record = logged(error, during)
    assert (record.getMessage(), record.exc_info) == ("Relaying failed: Closed.", None)


@pytest.mark.parametrize(
    ("error", "during"),
    [(RuntimeError(), None), (RuntimeError(), KeyError()), (KeyError(), redis.ConnectionError())],
)
def test_a_bug_keeps_its_traceback(error, during):
    assert logged(error, during).exc_info[1] is error
