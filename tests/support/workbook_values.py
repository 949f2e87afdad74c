"""What a workbook holds, wherever it stands."""

import openpyxl


def sheet_values(path):
    return {it.value for sheet in openpyxl.load_workbook(path) for row in sheet for it in row}
