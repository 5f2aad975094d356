"""Writes invented files into the working folder. NAME.EXT is what a task wants, and other-NAME.EXT is not."""

import sqlite3
import zipfile

import cv2
import docx
import numpy
import openpyxl
import pptx
import pymupdf
import soundfile
from mutagen.easyid3 import EasyID3
from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image, ImageEnhance, ImageOps

for right, prefix in ((True, ""), (False, "other-")):
    words = "Harbour dues for March" if right else "zzzz"
    noise = numpy.random.default_rng(int(right))
    picture = Image.fromarray(noise.integers(0, 255, (12, 16, 3), "uint8")).resize((160, 120))
    picture.save(f"{prefix}picture.png")
    ImageOps.mirror(picture).save(f"{prefix}mirrored.png")
    ImageEnhance.Brightness(picture).enhance(0.8).save(f"{prefix}darker.png")

    book = openpyxl.Workbook()
    sheet = book.active
    for row in (("Berth", "Due"), ("North", 12.5), ("South", 7)):
        sheet.append(row)
    chart = BarChart() if right else LineChart()
    chart.add_data(Reference(sheet, min_col=2, min_row=1, max_row=3))
    sheet.add_chart(chart)
    if right:
        sheet["A1"].font = Font(bold=True)
        sheet.conditional_formatting.add(
            "B2:B3", FormulaRule(["B2>10"], font=Font(), fill=PatternFill(bgColor="FF0000"))
        )
        sheet.freeze_panes, sheet.sheet_view.zoomScale, sheet.auto_filter.ref = "A2", 80, "A1:B3"
        sheet.add_data_validation(DataValidation(type="list", formula1='"North,South"', sqref="A2:A3"))
    sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = right
    book.save(f"{prefix}book.xlsx")

    slides = pptx.Presentation()
    slide = slides.slides.add_slide(slides.slide_layouts[0])
    slide.shapes.title.text = words
    slides.slide_height = slides.slide_width * 2 if right else slides.slide_height
    slides.save(f"{prefix}slides.pptx")

    letter = docx.Document()
    paragraph = letter.add_paragraph()
    paragraph.add_run(words).font.name = "Georgia" if right else "Arial"
    paragraph.alignment, paragraph.paragraph_format.line_spacing = int(right), 1 + right
    paragraph.runs[0].add_picture(f"{prefix}picture.png")
    letter.save(f"{prefix}letter.docx")

    report = pymupdf.open()
    for _ in range(1 if right else 2):
        page = report.new_page()
        page.insert_text((50, 50), words)
        page.insert_image((50, 100, 210, 220), filename=f"{prefix}picture.png")
    report.save(f"{prefix}report.pdf")

    with zipfile.ZipFile(f"{prefix}bundle.zip", "w") as bundle:
        bundle.write(f"{prefix}report.pdf", "report.pdf")

    sqlite3.connect(f"{prefix}contacts.sqlite").execute(f"create table cards as select {int(right)} as kept")

    time = numpy.arange(22_050) / 44_100
    sound = numpy.sin(3000 * time**2 * 9) if right else noise.uniform(-1, 1, time.size) * time[::-1]
    soundfile.write(f"{prefix}sound.mp3", sound, 44_100)
    tags = EasyID3()
    tags["title"] = words
    tags.save(f"{prefix}sound.mp3")

    film = cv2.VideoWriter(f"{prefix}film.mp4", cv2.VideoWriter_fourcc(*"mp4v"), 10, picture.size)
    for _ in range(10):
        film.write(numpy.array(picture))
    film.release()
