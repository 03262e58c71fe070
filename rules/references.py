"""How one record names another."""


class Reference(str):
    """A record's address, `collection/key`, such as `ships/us-spruance`.

    It is a string, so it equals the text that a document holds, and finds the same entry of a mapping.
    orjson takes only plain strings as the keys of an object.
    """

    __slots__ = ()

    @classmethod
    def of(cls, collection: str, key: str) -> "Reference":
        return cls(f"{collection}/{key}")

    @property
    def collection(self) -> str:
        return self.partition("/")[0]

    @property
    def key(self) -> str:
        return self.partition("/")[2]


def sonobuoy_reference(kind: str) -> Reference:
    """Return the reference of the sonar for a row of the standard sonobuoy mix (5.3.4.4.1)."""
    return Reference.of("sonars", kind.lower())
