"""The "what can I say" page."""

from parlor.language.help import Topic
from parlor.protocol.message import Message


class Help(Message):
    topics: list[Topic]
