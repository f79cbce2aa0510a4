"""The error that the command line reports without a traceback."""


class UserError(Exception):
    """A wrong call or a bad input. The message names the cause and the next step."""
