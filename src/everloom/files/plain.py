"""The words in a piece of HTML, or of Foundry's markup."""

import html
import re

_BLOCKS = (
    "address|article|aside|blockquote|br|caption|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]|header|hr|li|ol|p|"
    "pre|section|summary|table|tr|ul"
)
_OTHERS = (
    "a|abbr|audio|b|big|body|button|center|cite|code|col|colgroup|del|em|embed|font|form|head|html|i|iframe|img|input|"
    "ins|kbd|label|link|mark|meta|o:p|object|picture|q|s|small|source|span|strike|strong|sub|sup|svg|tbody|tfoot|thead|"
    "tt|u|video|wbr"
)


def _tags(names: str) -> re.Pattern[str]:
    return re.compile(rf"""</?(?:{names})(?=[\s/>])(?:="[^"<]*+"|='[^'<]*+'|[^<>])*+>""", re.IGNORECASE)


# Only HTML's own elements count as tags, so that "<name of a rival>" and "x<y" stay as they were typed.
_BLOCK, _CELL, _OTHER = _tags(_BLOCKS), _tags("td|th"), _tags(_OTHERS)
_UNSEEN = re.compile(r"<(script|style)[\s>].*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,32};")
_LINK = re.compile(r"@[A-Z][A-Za-z]{1,30}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]{0,30}[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")


def plain_text(markup: str) -> str:
    """A line for each paragraph, with no tags, scripts or control characters. A link to a document gives its name."""
    if "<" in markup:
        markup = _OTHER.sub("", _CELL.sub(" ", _BLOCK.sub("\n", _UNSEEN.sub("", markup))))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _LINK.sub(_name_of_link, markup))
    lines = (" ".join(line.split()) for line in _UNPRINTABLE.sub("", text).splitlines())
    return "\n".join(filter(None, lines))


def one_line(markup: str) -> str:
    return plain_text(markup).replace("\n", " ")


def _name_of_link(link: re.Match[str]) -> str:
    return link[2] or link[1].rpartition(".")[2]
