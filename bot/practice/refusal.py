"""The errors of the Bot API, in Telegram's own words."""

from typing import Any


class ApiError(Exception):
    """`bug` marks a refusal that a correct bot never earns, whatever people do in the chat."""

    def __init__(self, status: int, description: str, *, bug: bool = False, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.bug = bug
        self.parameters = parameters

    def wire(self) -> dict[str, Any]:
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return body | {"parameters": self.parameters} if self.parameters else body


def malformed(reason: str) -> ApiError:
    """The request is wrong in itself."""
    return ApiError(400, f"Bad Request: {reason}", bug=True)


def impossible(reason: str, **parameters: int) -> ApiError:
    """The request is sound, but the chat is not as the bot believes."""
    return ApiError(400, f"Bad Request: {reason}", bug=False, **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def too_many(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
