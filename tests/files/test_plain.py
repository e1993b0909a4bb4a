import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from everloom.files import one_line, plain_text


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<p>One</p>\n<P class='a>b'>Two &amp; <b>thr</b>ee<br/>Four</P>", "One\nTwo & three\nFour"),
        ('a<script>alert("<p>")</script><style>p{}</style><!-- no -->b<img src="x.png">', "ab"),
        ("<table><tr><td>1</td><td>2</td></tr></table>", "1 2"),
        ("Meet <name of a rival> if x<y and y>2", "Meet <name of a rival> if x<y and y>2"),
        ("Salt&notes &lt;b&gt;", "Salt&notes <b>"),
        ("@UUID[Actor.x]{Tove}, @Compendium[a.b.Rope] and @Item[Key]", "Tove, Rope and Key"),
        ("tab\there\x1b[2J\x00 \ud800", "tab here"),
    ],
)
def test_markup_gives_its_words(markup, words):
    assert plain_text(markup) == words


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["<p>", "&#27;", "&#10;", "<", "\ud800", "\r"]) | st.text(max_size=4)).map("".join))
def test_one_line_can_always_be_stored_and_holds_no_control_character(markup):
    assert not any(byte < 32 or byte == 127 for byte in one_line(markup).encode())
