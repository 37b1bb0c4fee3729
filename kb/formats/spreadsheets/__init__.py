"""The file formats of workbooks, each read into a `Workbook` for `kb.formats.spreadsheets.sheets`.

What a cell means depends on its number format and on whether its formula was calculated. No
library gives both for every `.xlsx` and `.ods` file, so their XML is streamed here.
"""
