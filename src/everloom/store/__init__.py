"""Where campaigns are kept. A store holds bytes, and knows nothing of what is in them."""

from everloom.store.protocol import FORMAT, Listing, Store, StoreError

__all__ = ["FORMAT", "Listing", "Store", "StoreError"]
