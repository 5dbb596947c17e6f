"""The one error that the command line prints as a single line."""


class OperatorError(Exception):
    """Something only the operator can mend. The message names the cause and the next step."""
