"""A Word file in the layout of an official document (GB/T 9704), with fonts that Windows has."""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple, cast

import docx
from django.utils import timezone
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

from frame.line_breaks import lines_of

_TEXT_WIDTH_MM = 156
_TITLE_ROOM = 19
_LATIN_FONT = "Times New Roman"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Look(NamedTuple):
    font: str
    size: float
    line: float
    alignment: WD_ALIGN_PARAGRAPH
    # In characters.
    indent: int = 0
    is_bold: bool = False


_STYLES = {
    "Normal": _Look("仿宋", 16, 28, WD_ALIGN_PARAGRAPH.LEFT),
    "Body Text": _Look("仿宋", 16, 28, WD_ALIGN_PARAGRAPH.JUSTIFY, indent=2),
    "Title": _Look("宋体", 22, 34, WD_ALIGN_PARAGRAPH.CENTER, is_bold=True),
    "Heading 1": _Look("黑体", 16, 28, WD_ALIGN_PARAGRAPH.LEFT, indent=2, is_bold=True),
    "Heading 2": _Look("楷体", 16, 28, WD_ALIGN_PARAGRAPH.LEFT, indent=2),
    "Table Heading": _Look("黑体", 12, 20, WD_ALIGN_PARAGRAPH.CENTER),
    "Table Text": _Look("仿宋", 12, 20, WD_ALIGN_PARAGRAPH.CENTER),
    "Code": _Look("仿宋", 14, 28, WD_ALIGN_PARAGRAPH.CENTER),
    "Signature": _Look("仿宋", 16, 28, WD_ALIGN_PARAGRAPH.RIGHT),
    "Footer": _Look("宋体", 14, 20, WD_ALIGN_PARAGRAPH.CENTER),
}


class WordFile:
    """Every look is a style, so that it can be changed in one place in Word or WPS."""

    def __init__(self, title: str, kind: str, language: str) -> None:
        self._document = document = docx.Document()
        for name, look in _STYLES.items():
            _set_style(document, name, look, language)
        self._style("Title").paragraph_format.space_after = Pt(28)
        for name in ("Heading 1", "Heading 2"):
            self._style(name).paragraph_format.space_before = Pt(6)
        self._style("Signature").paragraph_format.right_indent = Pt(32)
        self._set_page()
        about = document.core_properties
        about.title, about.author, about.comments = _plain(f"{title} {kind}"), "", ""
        about.created = about.modified = timezone.now()
        self.paragraph("\n".join([*lines_of(title, _TITLE_ROOM), kind]), "Title")

    def heading(self, text: str, level: int = 1) -> None:
        self.paragraph(text, f"Heading {level}")

    def paragraph(self, text: str, style: str = "Body Text") -> None:
        self._document.add_paragraph(_plain(text), style)

    def table(self, columns: dict[str, int], rows: Sequence[Sequence[object]]) -> None:
        """`columns` has each heading, with its share of the width."""
        before = self._document.paragraphs[-1].paragraph_format
        before.space_after, before.keep_with_next = Pt(6), True
        table = self._document.add_table(0, len(columns), "Table Grid")
        table.autofit = False
        for column, share in zip(table.columns, columns.values(), strict=True):
            column.width = Mm(_TEXT_WIDTH_MM * share / sum(columns.values()))
        # By id: python-docx searches all the styles for each one that it is given by name.
        head, body = (self._style(name).style_id for name in ("Table Heading", "Table Text"))
        for number, values in enumerate([[*columns], *rows]):
            row = table.add_row()
            for rule in ["w:cantSplit"] if number else ["w:cantSplit", "w:tblHeader"]:
                row._tr.get_or_add_trPr().append(OxmlElement(rule))
            for cell, value in zip(row.cells, values, strict=True):
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                cell.text = _plain(str(value))
                cell.paragraphs[0]._p.style = body if number else head

    def sign(self, lines: Sequence[str]) -> None:
        """The issuers and the date, which may not stand alone on a page."""
        self._document.paragraphs[-1].paragraph_format.keep_with_next = True
        for line in ["", *lines]:
            self.paragraph(line, "Signature")

    def saved(self) -> bytes:
        file = io.BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _style(self, name: str) -> ParagraphStyle:
        return cast(ParagraphStyle, self._document.styles[name])

    def _set_page(self) -> None:
        page = self._document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.top_margin, page.bottom_margin, page.footer_distance = Mm(37), Mm(35), Mm(22)
        page.left_margin, page.right_margin = Mm(28), Mm(26)
        footer = page.footer.paragraphs[0]
        footer.add_run("— ")
        number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        footer._p.append(number)
        number.append(footer.add_run("1")._r)
        footer.add_run(" —")


def _set_style(document: Document, name: str, look: _Look, language: str) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    # The library's own styles have a theme's fonts, colours and borders, which would win.
    style.element._remove_rPr()
    for each in style.element.xpath("w:pPr/*[not(self::w:outlineLvl)]"):
        each.getparent().remove(each)
    font, paragraph = style.font, style.paragraph_format
    font.name, font.size, font.bold = _LATIN_FONT, Pt(look.size), look.is_bold
    font.color.rgb = RGBColor(0, 0, 0)
    style.element.rPr.rFonts.set(qn("w:eastAsia"), look.font)
    style.element.rPr.append(OxmlElement("w:lang", {qn("w:eastAsia"): "zh-CN"}))
    if language.startswith("zh"):
        # Or quotation marks take the Latin font.
        style.element.rPr.rFonts.set(qn("w:hAnsi"), look.font)
    paragraph.alignment, paragraph.first_line_indent = look.alignment, Pt(look.indent * look.size)
    paragraph.space_before = paragraph.space_after = Pt(0)
    paragraph.line_spacing, paragraph.line_spacing_rule = Pt(look.line), WD_LINE_SPACING.EXACTLY
    paragraph.keep_with_next = "Heading" in name or name == "Signature"


def _plain(text: str) -> str:
    return _NOT_IN_XML.sub("", text)
