"""All mail leaves from the worker, so no page waits for a mail server."""
