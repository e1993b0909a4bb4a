from tests.testing.heist.seated import table

__all__ = ["table"]
