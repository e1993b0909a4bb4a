from tests.testing.heist.seated import ana, ben, gm, table

__all__ = ["ana", "ben", "gm", "table"]
