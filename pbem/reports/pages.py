"""Reads a Markdown page of the manual as report sections, so that it can be mailed."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pbem.engine.report import Block, Bullets, Item, Paragraph, Section, Table, Verbatim


def read_page(markdown: str) -> list[Section]:
    sections: list[tuple[str, list[Block]]] = [("", [])]
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(markdown)).children:
        if node.type == "heading":
            sections.append((_text(node), []))
        else:
            sections[-1][1].extend(_blocks(node))
    return [Section(title, tuple(blocks)) for title, blocks in sections if blocks]


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    if node.type == "table":
        head, *rows = (tuple(map(_text, row.children)) for row in node.walk() if row.type == "tr")
        yield Table(head, tuple(rows))
    elif node.type.endswith("_list"):
        yield Bullets(tuple(Item(_text(item)) for item in node.children))
    elif node.type in ("fence", "code_block"):
        yield Verbatim(node.content.rstrip())
    elif text := _text(node):
        yield Paragraph(text)


def _text(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    if node.type == "image":
        return ""
    gap = " " if node.type.endswith("break") else ""
    return gap + "".join(map(_text, node.children))
