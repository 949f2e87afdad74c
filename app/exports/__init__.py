"""A checked document as a workbook with live formulas, or as its PDF marked up."""
