"""Takes, as JSON on standard input, what workbooks and documents hold. Prints the files in base64."""

import base64
import datetime
import io
import json
import sys

import docx
import openpyxl


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([datetime.date(*cell) if isinstance(cell, list) else cell for cell in row])
    return book


def document(paragraphs, rows=None):
    made = docx.Document()
    for text in paragraphs:
        made.add_paragraph(text)
    if rows:
        table = made.add_table(len(rows), len(rows[0]))
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    return made


def saved(wanted):
    file = io.BytesIO()
    (workbook(**wanted) if "sheets" in wanted else document(**wanted)).save(file)
    return base64.b64encode(file.getvalue()).decode()


print(json.dumps([saved(wanted) for wanted in json.load(sys.stdin)]))
