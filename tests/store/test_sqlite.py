import pytest
from msgspec.structs import replace

from everloom.store import Listing, Row, StoreError
from everloom.store.sqlite import FILE, SqliteStore

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("how", ["erased", "deleted"])
async def test_what_is_gone_is_swept_out_of_the_files_even_after_a_restart(tmp_path, how):
    store = SqliteStore(tmp_path)
    await store._write("PRAGMA secure_delete = OFF")  # As some builds of SQLite have it.
    await store.create(Listing("a", "A", "x2", 1), b"wolfsbane " * 5000)
    listing = await store.listing("a")
    if how == "erased":
        await store.amend(replace(listing, erased=2), Row(2, "", b"2"), {1: b"struck"})
    else:
        await store.delete(listing.key)
    await store.close()
    store = SqliteStore(tmp_path)
    assert b"wolfsbane" in (tmp_path / FILE).read_bytes()
    await store.sweep()
    assert [file.name for file in tmp_path.iterdir() if b"wolfsbane" in file.read_bytes()] == []
    await store.close()


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / FILE).write_text("Shopping: eggs, flour, a d12. " * 20)
    with pytest.raises(StoreError, match="cannot be opened: file is not a database"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE).read_text().startswith("Shopping")
