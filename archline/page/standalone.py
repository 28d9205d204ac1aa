"""The page as one HTML file, which needs no server and cannot edit."""

import base64
import hashlib
import html
import re

from archline.page.files import page_text
from archline.page.joining import joined_script

_SHARED_STYLES = re.compile(r'href="page/(styles/[^"]+)"')


def standalone_page(data: bytes, title: str, picture_css: str) -> str:
    """A whole page that shows the picture whose JSON is `data`."""
    index = page_text("index.html")
    styles = picture_css + "".join(page_text(name) for name in _SHARED_STYLES.findall(index))
    script = joined_script("standalone.js")
    policy = (
        f"default-src 'none'; script-src {_hash_source(script)}; "
        f"style-src {_hash_source(styles)}; base-uri 'none'; form-action 'none'"
    )
    # In JSON a "<" can stand only inside a string. Without one, no label can end the element.
    picture = data.decode().replace("<", "\\u003c")
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html.escape(title)}</title>",
        f"<style>{styles}</style>",
        f'<script type="application/json" id="picture-data">{picture}</script>',
        f'<script type="module">{script}</script>',
        index[index.index("</head>") :],
    ]
    return "\n".join(lines)


def _hash_source(text: str) -> str:
    """What a content security policy calls an inline script or stylesheet with this text."""
    digest = hashlib.sha256(text.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
