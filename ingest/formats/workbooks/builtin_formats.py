"""The number formats that Excel files name by a number alone."""

from xlrd.formatting import FDT, std_format_code_types, std_format_strings

# Excel shows the dates among these in the reader's own order. ISO's can't be misread.
BUILTIN_FORMATS: dict[int, str] = {
    **{number: "yyyy-mm-dd" for number, kind in std_format_code_types.items() if kind == FDT},
    **std_format_strings,
    14: "yyyy-mm-dd",
    22: "yyyy-mm-dd h:mm",
}
