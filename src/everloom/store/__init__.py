"""Where campaigns are kept. A store holds bytes, and knows nothing of what is in them."""

from everloom.store.protocol import FORMAT, Listing, Peers, Row, Store, StoreError, pages

__all__ = ["FORMAT", "Listing", "Peers", "Row", "Store", "StoreError", "pages"]
