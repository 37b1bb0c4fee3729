"""Read spreadsheets: `xlsx`, `xls` and `ods` each give a `Workbook`, whose `sheets` are tables.

What a cell means depends on its number format and on whether its formula was calculated. No
library gives both for every `.xlsx` and `.ods` file, so their XML is streamed here.
"""
