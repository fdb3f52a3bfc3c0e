"""Small PDFs and workbooks, written as plainly as their formats allow."""

import io
import zipfile
from html import escape

LEFT, RIGHT, TOP, LEADING = 50, 310, 750, 11


def pdf(pages, *, locked=False):
    """Each page is a list of (x, y, text), stored in that order."""
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    kids = []
    for page in pages:
        shown = ((x, y, text.encode("cp1252").hex()) for x, y, text in page)
        stream = "\n".join(f"BT /F1 8 Tf {x} {y} Td <{text}> Tj ET" for x, y, text in shown)
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects)} 0 R"
            " /Resources << /Font << /F1 3 0 R >> >> >>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<< /Type /Pages /Count {len(kids)} /Kids [{' '.join(kids)}] >>"
    lock = (
        f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
        if locked
        else ""
    )
    parts, offsets, size = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, 1):
        offsets.append(size)
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(parts[-1])
    parts.append(f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n")
    parts += [f"{offset:010} 00000 n \n" for offset in offsets]
    parts.append(f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {lock} >>\nstartxref\n{size}\n%%EOF\n")
    return "".join(parts).encode()


def book(lines, *, rows=60, across=False):
    """The lines in two columns, under a running head. `across` stores them line by line over both."""
    pages = []
    for start in range(0, len(lines), 2 * rows):
        page = [
            (RIGHT if n >= rows else LEFT, TOP - LEADING * (n % rows), line)
            for n, line in enumerate(lines[start : start + 2 * rows])
        ]
        if across:
            page.sort(key=lambda placed: -placed[1])
        pages.append([(LEFT, 810, "The Drowned Causeway"), *page, (290, 30, str(len(pages) + 17))])
    return pdf(pages)


def xlsx(sheets, extent=""):
    """From each sheet's name and rows."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
    numbered = list(enumerate(sheets, 1))
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="rId{n}"/>' for n, name in numbered)
    linked = "".join(
        f'<Relationship Id="rId{n}" Type="{links}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n, _ in numbered
    )
    root = f'<Relationship Id="rId1" Type="{links}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships {package}>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{links}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships {package}>{linked}</Relationships>",
    }
    dimension = f'<dimension ref="{extent}"/>' if extent else ""
    for n, name in numbered:
        rows = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in sheets[name])
        parts[f"xl/worksheets/sheet{n}.xml"] = (
            f"<worksheet {main}>{dimension}<sheetData>{rows}</sheetData></worksheet>"
        )
    return zipped(parts)


def _cell(value):
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is></c>'
    return f"<c><v>{value}</v></c>"


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()
