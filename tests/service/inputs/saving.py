"""Making sheets, and reading them as `lamapost invite` and the preview do."""

import io

import openpyxl

from lamapost_service.inputs.sheets import members, tables


def everyone(source, players=True):
    return members.checked(members.as_typed(tables.read_sheet(source)), players)


def read(source):
    invited = (each for each in everyone(source) if not each.left_out)
    return [(p.address, p.name or None, p.locale or None, p.timezone or None) for p in invited]


def text(*rows, delimiter=","):
    return "".join(delimiter.join(row) + "\r\n" for row in rows)


def workbook(*sheets, cells=(), hidden=(), titles=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for place in cells:
        sheet[place] = "x"
    for number in hidden:
        sheet.row_dimensions[number].hidden = True
    for sheet, title in zip(book, titles, strict=False):
        sheet.title = title
    book.save(saved := io.BytesIO())
    return saved.getvalue()
