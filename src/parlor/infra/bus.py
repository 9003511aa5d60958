"""Topics that carry finished messages to whichever sockets want them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Subscriber = Callable[[str], None]


class Bus:
    def __init__(self) -> None:
        self._subscribers: defaultdict[str, list[Subscriber]] = defaultdict(list)

    def publish(self, topic: str, message: str) -> None:
        for subscriber in tuple(self._subscribers.get(topic, ())):
            subscriber(message)

    def is_heard(self, topic: str) -> bool:
        return topic in self._subscribers

    @contextmanager
    def subscribed(self, topic: str, subscriber: Subscriber) -> Iterator[None]:
        self._subscribers[topic].append(subscriber)
        try:
            yield
        finally:
            self._subscribers[topic].remove(subscriber)
            if not self._subscribers[topic]:
                del self._subscribers[topic]
